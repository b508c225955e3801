"""Builds a wheel for Pyodide, the Python of browsers, into dist/. It needs micromamba, and installs the rest.

python tools/pyodide_wheel.py
"""

import json
import re
import runpy
import shutil
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from toolchains import PYODIDE_PYTHON, ROOT, emscripten, emscripten_path, pyodide, run

FLAGS = "-fPIC -fwasm-exceptions -sSUPPORT_LONGJMP=wasm"
# Linking with -O2 would need a later wasm-opt than conda-forge pairs with this Emscripten.
LINK_FLAGS = "-O0 -sSIDE_MODULE=2 -sWASM_BIGINT -sEXPORTED_FUNCTIONS=_PyInit__compiled"
SETTINGS = "_sysconfigdata__emscripten_wasm32-emscripten.py"
SETTING = re.compile(r"^(?:#define (\w+) .*|/\* #undef (\w+) \*/)$", re.MULTILINE)


def current_wheel() -> Path:
    """The last one that was built, unless the source has changed since."""
    sources = [file for pattern in ("*.py", "*.pxd") for file in (ROOT / "src").rglob(pattern)]
    changed = max(file.stat().st_mtime for file in sources)
    wheels = (each for each in (ROOT / "dist").glob("gridstar-*_wasm32.whl") if each.stat().st_mtime > changed)
    return next(wheels, None) or build_wheel()


def build_wheel() -> Path:
    """It is an ordinary build, by a Python of the same version that is given Pyodide's compiler and headers."""
    abi = json.loads((pyodide() / "pyodide-lock.json").read_text(encoding="utf-8"))["info"]["abi_version"]
    with TemporaryDirectory() as name:
        folder = Path(name)
        settings = _pyodide_settings(folder)
        _write_headers(folder / "include", settings)
        options = f"[build]\nbuild_base = {folder}/build\n[bdist_wheel]\nplat_name = pyodide_{abi}_wasm32\n"
        (folder / "setup.cfg").write_text(options, encoding="utf-8")
        variables = emscripten_path() | {
            "GRIDSTAR_REQUIRE_COMPILED": 1,
            "DIST_EXTRA_CONFIG": folder / "setup.cfg",
            "SETUPTOOLS_EXT_SUFFIX": settings["EXT_SUFFIX"],
            "CC": "emcc",
            "CFLAGS": f"{FLAGS} -DNDEBUG -I{folder}/include",
            "LDSHARED": f"emcc {LINK_FLAGS}",
        }
        run("python", "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT, variables=variables)
        (wheel,) = folder.glob("*.whl")
        (ROOT / "dist").mkdir(exist_ok=True)
        return Path(shutil.copy(wheel, ROOT / "dist"))


def _pyodide_settings(folder: Path) -> Any:
    with zipfile.ZipFile(pyodide() / "python_stdlib.zip") as library:
        return runpy.run_path(library.extract(SETTINGS, folder))["build_time_vars"]


def _write_headers(folder: Path, settings: dict[str, object]) -> None:
    """Only pyconfig.h differs between platforms, and `sysconfig` has the value of each of its lines."""

    def line(found: re.Match[str]) -> str:
        name = found[1] or found[2]
        if name not in settings:
            return found[0]
        return f"#define {name} {settings[name]}" if settings[name] else ""

    shutil.copytree(emscripten() / "include" / f"python{PYODIDE_PYTHON}", folder)
    config = folder / "pyconfig.h"
    config.write_text(SETTING.sub(line, config.read_text(encoding="utf-8")), encoding="utf-8")


if __name__ == "__main__":
    print(build_wheel())
