"""Moving AI scenario files: queries on a map, each with its cheapest cost."""

import os
import re
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gridstar.maps.files import naming, read_lines
from gridstar.model.errors import MapError, shown
from gridstar.model.numbers import Cell

# Bucket, map, its width and height, start, goal, cost. A map's name may hold spaces.
_QUERY = re.compile(r"[0-9]+\s+(\S.*?)" + r"\s+([0-9]{1,9})" * 6 + r"\s+([0-9]+(?:\.[0-9]*)?(?:[eE]\+?[0-9]{1,2})?)")
_LONGEST_LINE = 1000
_USUAL_DIGITS = 6  # what C's %g prints, less any trailing zeros
_ARITHMETIC_ERROR = 1e-9  # relative; some files were made with a square root of 2 that has only ten digits


class Scenario(NamedTuple):
    """One query, for 8 moves without cutting corners."""

    map_file: Path
    start: Cell
    goal: Cell
    cost: float
    tolerance: float
    """How far the true cost may lie from `cost`, given the digits that the file prints."""
    line: int


def read_scenarios(path: str | os.PathLike[str]) -> list[Scenario]:
    """The queries of a `.scen` file, in order. Raises `MapError` if it is damaged or one of its maps is missing."""
    path = Path(path)
    with naming(path):
        lines = [(number, text) for number, line in enumerate(read_lines(path, None), 1) if (text := line.strip())]
        if lines[0][1].lower().startswith("version"):
            del lines[0]
        if not lines:
            raise MapError("the file holds no queries")
        queries = [(number, _fields(number, line)) for number, line in lines]
        costs = [Decimal(fields[-1]) for _, fields in queries]
        find_map = cache(lambda name: _find_map(path, name))
        scenarios = []
        for (number, (name, *numbers, _)), cost, tolerance in zip(queries, costs, _tolerances(costs), strict=True):
            width, height, start_x, start_y, goal_x, goal_y = map(int, numbers)
            start, goal = (start_x, start_y), (goal_x, goal_y)
            with naming(f"line {number}"):
                if max(start_x, goal_x) >= width or max(start_y, goal_y) >= height:
                    raise MapError(f"{start} or {goal} is off its map of {width} by {height} cells")
                scenarios.append(Scenario(find_map(name), start, goal, float(cost), tolerance, number))
        return scenarios


def _fields(number: int, line: str) -> tuple[str, ...]:
    match = _QUERY.fullmatch(line) if len(line) <= _LONGEST_LINE else None
    if not match:
        raise MapError(
            f"line {number} is {shown(line)}, but a query has nine columns, parted by tabs or spaces: "
            "bucket, map, width, height, start x, start y, goal x, goal y, cost"
        )
    return match.groups()


def _tolerances(costs: list[Decimal]) -> list[float]:
    """One unit of the last digit. A file prints a fixed number of either decimals or significant digits."""
    decimals = max(len(f"{cost:f}".partition(".")[2]) for cost in costs)
    digits = max(_USUAL_DIGITS, *(len(cost.as_tuple().digits) for cost in costs))
    least = 10.0**-decimals if decimals else 0.0
    return [max(least, 10.0 ** (cost.adjusted() + 1 - digits)) + float(cost) * _ARITHMETIC_ERROR for cost in costs]


def _find_map(scenario_file: Path, name: str) -> Path:
    """The column keeps the folders of whoever made the file, while the map usually lies beside it."""
    named, folder = Path(name.replace("\\", "/")), scenario_file.absolute().parent
    # Two folders up, scenarios/dao/a.map.scen finds its maps/dao/a.map.
    places = [folder / named, folder / named.name, folder.parent / named, folder.parent.parent / named]
    for place in places:
        if os.path.isfile(place):
            return place.resolve()
    raise MapError(f"its map {name!r} is missing; put it beside this file")
