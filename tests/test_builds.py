"""What holds for the package as a whole, seen from a new process."""

import os
import pathlib
import shutil
import subprocess
import sys
import sysconfig

import pytest

import gridstar


def run(code, **variables):
    code = f"import sys\n{code}"
    environment = os.environ | variables
    return subprocess.run(
        [sys.executable, "-c", code], env=environment, text=True, stdout=subprocess.PIPE, check=True
    ).stdout


def test_the_plain_core_can_be_forced():
    assert run("import gridstar; print(gridstar.COMPILED)", GRIDSTAR_PLAIN="1") == "False\n"


def test_the_plain_core_needs_no_cython():
    code = "sys.modules['cython'] = sys.modules['Cython'] = None; import gridstar as g\n"
    code += "print(g.Pathfinder(g.Grid.from_text(['.#.', '...'])).find_path((0, 0), (2, 0), fewest_turns=True).cost)"
    assert run(code, GRIDSTAR_PLAIN="1") == "4.0\n"


def test_compiled_says_which_core_loaded():
    assert gridstar._core.kernels.Searcher.__module__.endswith("._compiled") is gridstar.COMPILED


def test_both_cores_offer_the_layers_above_the_same_names():
    names = run("import gridstar; print(*dir(gridstar._core.kernels))", GRIDSTAR_PLAIN="1").split()
    assert [name for name in names if name[0] != "_" and not hasattr(gridstar._core.kernels, name)] == []


@pytest.mark.skipif(not gridstar.COMPILED or not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="needs no GIL")
def test_free_threaded_python_turns_the_gil_back_on():
    assert sys._is_gil_enabled()


def test_a_search_loads_no_heavy_module():
    code = "import gridstar as g; g.Pathfinder(g.Grid.from_text('..')).find_path((0, 0), (1, 0)); print(*sys.modules)"
    assert not {"numpy", "PIL", "rich", "click", "pygame"} & set(run(code).split())


def test_a_missing_binary_gives_one_warning(tmp_path):
    package = pathlib.Path(gridstar.__file__).parent
    shutil.copytree(package, tmp_path / "gridstar", ignore=shutil.ignore_patterns("_compiled.*"))
    code = f"""
import warnings
sys.path.insert(0, {str(tmp_path)!r})
with warnings.catch_warnings(record=True, action="always") as caught:
    import gridstar as g
    cost = g.Pathfinder(g.Grid(3, 1)).find_path((0, 0), (2, 0)).cost
print(g.COMPILED, cost, ["--no-cache-dir" in str(warning.message) for warning in caught])
"""
    assert run(code, GRIDSTAR_PLAIN="") == "False 2.0 [True]\n"
