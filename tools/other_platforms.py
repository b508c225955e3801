"""Builds gridstar for another platform, and runs the tests there, from Linux on x86-64.

    python tools/other_platforms.py windows|pyodide [--no-build] [ARGUMENTS FOR PYTEST]

It needs micromamba, and for Windows also wine, and installs the rest. A whole run takes too long for .ci/run.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tomllib

from pyodide_wheel import build_wheel
from toolchains import ROOT, TOOLCHAINS, ZIG, conda_environment, emscripten_path, program, pyodide, run

# Wine 8 has these two only as stubs that crash. Python does without them.
WINE_MENDS = "import sys, _winapi; sys.modules['_wmi'] = None; vars(_winapi).pop('CopyFile2', None)\n"
NODE_SCRIPT = """
const [runtime, root, packages, variables, ...pytestArguments] = process.argv.slice(1);
process.on("uncaughtException", (error) => {  // node would print all of Pyodide, which is one line
  console.error(error.message);
  process.exit(1);
});
const { loadPyodide } = await import(`${runtime}/pyodide.mjs`);
const python = await loadPyodide({ env: JSON.parse(variables) });
python.mountNodeFS("/project", root);
python.mountNodeFS("/packages", packages);
python.globals.set("arguments", python.toPy(pytestArguments));
process.exit(python.runPython(`
import os, site
os.chdir("/project")
site.addsitedir("/packages")
import pytest
int(pytest.main(["-p", "no:cacheprovider", "--capture=sys", *arguments]))
`));
"""


def under_wine(builds: bool, pytest_arguments: list[str]) -> None:
    wine = program("wine", "your system's packages")
    folder = conda_environment("windows", "--platform", "win-64", "python=3.12")
    (folder / "Lib" / "site-packages" / "wine.pth").write_text(WINE_MENDS, encoding="utf-8")
    variables = {
        "WINEPREFIX": str(TOOLCHAINS / "wine"),
        "WINEPATH": f"Z:{folder}/Library/bin",
        "WINEDEBUG": "-all",
        "GRIDSTAR_PURE_WHEEL": "1",
        "GRIDSTAR_REQUIRE_COMPILED": "1",
    }

    def python(*arguments: str) -> None:
        """Under wine, Python can start only with pipes for its input and output."""
        command, pipe = [wine, str(folder / "python.exe"), "-u", *arguments], subprocess.PIPE
        with subprocess.Popen(
            command, env=os.environ | variables, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT
        ) as child:
            while child.stdout and (output := os.read(child.stdout.fileno(), 4096)):
                sys.stdout.buffer.write(output)
                sys.stdout.flush()
        if child.returncode:
            sys.exit(child.returncode)

    if builds:
        for earlier in (folder / "Lib" / "site-packages").glob("gridstar*"):  # under wine, pip leaves some of it
            shutil.rmtree(earlier)
        python("-m", "ensurepip")
        python("-m", "pip", "install", "--no-warn-script-location", ".[test]", "numpy<2")  # wine cannot load NumPy 2
        requirements = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["build-system"]["requires"]
        builder = conda_environment("builder", "python=3.12", "pip") / "bin" / "python"
        run(builder, "-m", "pip", "install", "--quiet", *requirements, ZIG)
        run(builder, ROOT / "tools" / "windows_core.py", folder)
    uses_a_pool = "tests/test_docs.py::test_examples_run[recipes.md]"  # any ProcessPoolExecutor hangs under wine
    python("-m", "pytest", "-p", "no:cacheprovider", "--deselect", uses_a_pool, *pytest_arguments)


def under_pyodide(builds: bool, pytest_arguments: list[str]) -> None:
    packages, path = TOOLCHAINS / "pyodide-packages", emscripten_path()
    if builds:
        wheel = build_wheel()
        pip = ["python", "-m", "pip", "install", "--quiet", "--upgrade", "--target", packages, "--only-binary=:all:"]
        pip += ["--platform", wheel.stem.rpartition("-")[2]]
        run(*pip, "pytest", "hypothesis", "rich", "click", variables=path)
        run(*pip, "--no-deps", wheel, variables=path)
    variables = json.dumps({"GRIDSTAR_REQUIRE_COMPILED": "1"})
    node = ["node", "--input-type=module", "--eval", NODE_SCRIPT, "--"]
    run(*node, pyodide(), ROOT, packages, variables, *pytest_arguments, variables=path)


if __name__ == "__main__":
    platforms = {"windows": under_wine, "pyodide": under_pyodide}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("platform", choices=platforms)
    parser.add_argument("--no-build", action="store_true", help="test what the last run installed")
    options, rest = parser.parse_known_args()
    os.chdir(ROOT)
    platforms[options.platform](not options.no_build, rest)
