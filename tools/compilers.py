"""Finds out whether this machine can compile an extension, and compiles one with zig where it cannot."""

import os
import platform
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory

from setuptools import Distribution, Extension
from setuptools.errors import BaseError, CCompilerError, CompileError

BUILD_ERRORS = (BaseError, CCompilerError, OSError)
MSVC_FLAGS = ["/O2", "/fp:precise"]
GCC_FLAGS = [
    "-O2",
    "-ftree-vectorize",
    "-g0",
    "-fno-wrapv",
    "-ffp-contract=off",  # a fused multiply-add rounds differently, and every core must give the same answers
]
PROBE = "#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return PyLong_FromLong(0); }\n"


def wants_core() -> bool:
    return not os.environ.get("GRIDSTAR_PURE_WHEEL")


def needs_zig() -> bool:
    """Whether no compiler works, and zig would. No compiler can help a Python that came without its headers."""
    has_headers = Path(sysconfig.get_path("include"), "Python.h").exists()
    is_for_here = "SETUPTOOLS_EXT_SUFFIX" not in os.environ  # which a build for another platform sets
    return has_headers and is_for_here and zig_target() is not None and not _own_compiler_works()


def zig_target() -> str | None:
    """Left to itself, zig would use all that this very processor has, and a packed game would crash on older ones."""
    parts = sysconfig.get_platform().split("-")
    system, machine = parts[0], parts[-1]
    if machine == "universal2":
        machine = platform.machine()
    processor = {"x86_64": "x86_64", "amd64": "x86_64", "aarch64": "aarch64", "arm64": "aarch64"}.get(machine)
    linux = "linux-gnu.2.17" if platform.libc_ver()[0] == "glibc" else "linux-musl"
    rest = {"linux": linux, "win": "windows-gnu", "macosx": "macos"}.get(system)
    return f"{processor}-{rest}" if processor and rest and sys.maxsize > 2**32 else None


def zig_settings() -> tuple[str, Path, Path]:
    """The target, headers and library of this Python."""
    version = sysconfig.get_python_version().replace(".", "") + "t" * bool(sysconfig.get_config_var("Py_GIL_DISABLED"))
    headers, library = Path(sysconfig.get_path("include")), Path(sys.base_prefix, "libs", f"python{version}.lib")
    return str(zig_target()), headers, library


def compile_with_zig(source: Path, output: Path, target: str, headers: Path, library: Path) -> None:
    """`library` is Python's own, which only Windows links with."""
    arguments = ["cc", "-target", target, "-shared", "-s", "-DNDEBUG", *GCC_FLAGS, f"-I{headers}", str(source)]
    if "windows" in target:
        arguments += ["-DMS_WIN64=", str(library)]  # Python's headers define that only for MSVC
        arguments += ["-DPy_GIL_DISABLED=1"] * library.stem.endswith("t")
    elif "macos" in target:
        arguments += ["-undefined", "dynamic_lookup"]
    else:
        arguments += ["-idirafter", "/usr/include"]  # where Debian keeps the real pyconfig.h
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:  # for zig's caches and by-products
        built = Path(folder, output.name)
        environment = os.environ | {"ZIG_GLOBAL_CACHE_DIR": folder, "ZIG_LOCAL_CACHE_DIR": folder}
        if subprocess.run([sys.executable, "-m", "ziglang", *arguments, "-o", str(built)], env=environment).returncode:
            raise CompileError("no C compiler works, and zig failed too")
        output.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(built, output)


def _own_compiler_works() -> bool:
    with TemporaryDirectory() as folder:
        source = Path(folder, "probe.c")
        source.write_text(PROBE, encoding="utf-8")
        build = Distribution({"ext_modules": [Extension("probe", [str(source)])]}).get_command_obj("build_ext")
        build.build_lib = build.build_temp = folder
        try:
            build.ensure_finalized()
            build.run()
        except BUILD_ERRORS:
            return False
    return True
