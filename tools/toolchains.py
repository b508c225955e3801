"""Installs what other platforms need, once, into .toolchains/. It takes them from conda-forge and npm."""

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TOOLCHAINS = ROOT / ".toolchains"
# These three must agree: a Pyodide loads only what was compiled by its own Emscripten, for its own Python.
PYODIDE, EMSCRIPTEN, PYODIDE_PYTHON = "0.29.5", "4.0.9", "3.13"
ZIG = "ziglang~=0.17.1"


def run(*command: object, variables: Mapping[str, object] = {}) -> None:
    """Ends the script if the command fails."""
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    if status := subprocess.run([str(each) for each in command], env=environment).returncode:
        sys.exit(status)


def program(name: str, source: str) -> str:
    return shutil.which(name) or sys.exit(f"This needs `{name}` on the PATH. Install it from {source}.")


def conda_environment(name: str, *arguments: str) -> Path:
    folder = TOOLCHAINS / name
    if not (folder / "installed").exists():
        micromamba = program("micromamba", "https://mamba.readthedocs.io")
        shutil.rmtree(folder, ignore_errors=True)
        run(micromamba, "create", "--yes", "--quiet", "--prefix", folder, "--channel", "conda-forge", *arguments)
        (folder / "installed").touch()
    return folder


def emscripten() -> Path:
    """It comes with node, and with the Python whose headers Pyodide shares."""
    return conda_environment(f"emscripten-{EMSCRIPTEN}", f"emscripten={EMSCRIPTEN}", f"python={PYODIDE_PYTHON}", "pip")


def emscripten_path() -> dict[str, object]:
    return {"PATH": f"{emscripten() / 'bin'}{os.pathsep}{os.environ['PATH']}"}


def pyodide() -> Path:
    prefix = TOOLCHAINS / f"pyodide-{PYODIDE}"
    folder = prefix / "node_modules" / "pyodide"
    if not folder.exists():
        run("npm", "install", "--silent", "--prefix", prefix, f"pyodide@{PYODIDE}", variables=emscripten_path())
    return folder
