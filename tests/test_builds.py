"""What holds for the package as a whole, seen from a new process."""

import os
import pathlib
import shutil
import subprocess
import sys

import pytest

import gridstar

ANSWERS = """
import random
from agents.town import SHAPES, Town
from randomly import *

for seed in range(150):
    rng = random.Random(seed)
    palette = rng.choice(PALETTES)
    size = rng.choice([9, 70]), 12
    shape = random_shape(rng, *size)
    grid = random_level(rng, *size, **shape) if seed % 3 else random_grid(rng, *size, palette, **shape)
    finder = random_unit(rng, grid, palette)
    if seed % 5 == 0:
        grid.add_link(grid.origin, (grid.origin[0] + 7, grid.origin[1] + 7), 0.7)
    for options in {}, {}, random_options(rng, grid):
        path = finder.find_path(random_cell(rng, grid), random_cell(rng, grid), **options)
        print(path.cells, path.costs, path.status, path.expanded, finder.smooth(path, radius=0.3))
    field, cell = finder.flow_field([random_cell(rng, grid)]), random_cell(rng, grid)
    print(field.path(cell).cells, field.cost(cell), field.away(cell))

for seed, shape in enumerate(SHAPES):
    print(Town(seed, wild=True, **shape).story(30, 0.1))
"""


def run(code, **variables):
    code = f"import sys; sys.path.append({str(pathlib.Path(__file__).parent)!r})\n{code}"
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
    assert gridstar._core.kernels.Search.__module__.endswith("._compiled") is gridstar.COMPILED


@pytest.mark.skipif(not gridstar.COMPILED, reason="needs the compiled core")
def test_both_cores_give_the_same_answers():
    assert run(ANSWERS) == run(ANSWERS, GRIDSTAR_PLAIN="1")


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
