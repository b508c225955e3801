"""Small inputs for the kinds of fault that users report in grid libraries. The costs are from networkx's Dijkstra."""

import json
import math
import pathlib

import pytest
from oracle import check_path

from gridstar import Grid, Pathfinder

CASES = [json.loads(line) for line in pathlib.Path(__file__).with_name("cases.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("prepared", [False, True], ids=["as is", "prepared"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_case(case, prepared):
    origin = case.get("origin", (0, 0))
    grid = (
        Grid.from_text(case["text"], origin=origin) if "text" in case else Grid.from_costs(case["costs"], origin=origin)
    )
    for a, b in case.get("blocked_steps", []):
        grid.block_step(a, b, both_ways=False)
    for a, b, cost in case.get("links", []):
        grid.add_link(a, b, cost)
    finder = Pathfinder(grid, **case["pathfinder"])
    if prepared:
        finder.prepare()
    options = {name: list(map(tuple, v)) if isinstance(v, list) else v for name, v in case.get("options", {}).items()}

    path = finder.find_path(case["start"], case["goal"], **options)

    assert path.cost == pytest.approx(math.inf if case["cost"] is None else case["cost"], rel=1e-9)
    check_path(finder, path, tuple(case["start"]), [tuple(case["goal"])], **options)
