"""`plan_group`: checks a group, and runs the kernels on a copy of the map.

Each kernel works in short slices without the GIL, so Ctrl-C is seen between them. Slices are measured in effort and
not by the clock, which keeps the default limit, and so the result, the same on every machine.
"""

import sys
from array import array
from collections import Counter
from itertools import count
from typing import Final, Protocol

from gridstar._core import kernels
from gridstar.model.errors import OptionError
from gridstar.model.numbers import checked_count
from gridstar.model.path import Status
from gridstar.model.plan import Plan, no_plan
from gridstar.queries.nodes import Nodes
from gridstar.queries.options import Cells
from gridstar.queries.tables import Tables

MAX_WORK: Final = 2**29
"""Units times cells. The distance tables take two or eight bytes for each. It keeps units' numbers within 16 bits."""

_FEWEST_COUNTED: Final = 32  # units: the copy of the map takes about as much memory as their tables
_MAX_SEARCH_BYTES: Final = 2**29
_SLICE: Final = 2**19  # effort, in moves looked at: some hundredths of a second
_DEFAULT_SLICES: Final = 128
_EFFORT_A_TURN: Final = 16  # for each unit: what even an easy plan takes, which the default allows on top


class _Kernel(Protocol):
    def advance(self, effort: int, /) -> bool: ...


def planned(tables: Tables, starts: Cells, goals: Cells, improve: int, limit: int | None) -> Plan:
    if tables.rules.public_size != 1:
        raise OptionError(f"plan_group moves units of size 1, but this pathfinder's size is {tables.rules.public_size}")
    rounds = min(checked_count(improve, "improve", "rounds"), sys.maxsize)
    tries = None if limit is None else min(checked_count(limit, "limit", "arrangements", 1), sys.maxsize)
    start_nodes, goal_nodes = _checked_group(tables.nodes, starts, goals)
    roads = tables.lend(lambda search: kernels.RoadMap(search.graph))
    start_spots, goal_spots = list(map(roads.spot_of, start_nodes)), list(map(roads.spot_of, goal_nodes))
    if not all(start_spots):
        return no_plan(Status.START_BLOCKED)
    if not all(goal_spots):
        return no_plan(Status.GOAL_BLOCKED)

    group = kernels.GoalDistances(roads, start_spots, goal_spots)
    _run(group)
    if not group.all_can_arrive:
        return no_plan(Status.UNREACHABLE)
    group.shuns_dear_moves = roads.has_dear_moves
    found = _first_plan(group, len(start_spots), tries)
    if isinstance(found, Status) and group.shuns_dear_moves:  # the only room to pass may be on dear ground
        group.shuns_dear_moves = False
        found = _first_plan(group, len(start_spots), tries)
    if isinstance(found, Status):
        return no_plan(found)
    if rounds and len(start_spots) > 1:
        improvement = kernels.PlanImprovement(group, found, rounds)
        _run(improvement)
        found = improvement.itinerary()
    xy = array("q", [0]) * (2 * found.units * found.length)
    found.write_cells(xy, *tables.nodes.frame.origin)
    return Plan(xy, found.length, found.cost(), Status.FOUND)


def _first_plan(group: kernels.GoalDistances, units: int, tries: int | None) -> kernels.Itinerary | Status:
    farthest_first = sorted(range(units), key=group.trip, reverse=True)
    search = kernels.ArrangementSearch(group, farthest_first, tries or sys.maxsize, _MAX_SEARCH_BYTES)
    walking = _EFFORT_A_TURN * units * max(map(group.trip, range(units)), default=0)
    is_over = _run(search, None if tries else _DEFAULT_SLICES + walking // _SLICE)
    if search.found:
        return search.itinerary()
    return Status.UNREACHABLE if is_over and not search.has_given_up else Status.GAVE_UP


def _run(kernel: _Kernel, most_slices: int | None = None) -> bool:
    """Whether the kernel came to its end."""
    return any(kernel.advance(_SLICE) for _ in (count() if most_slices is None else range(most_slices)))


def _checked_group(nodes: Nodes, starts: Cells, goals: Cells) -> tuple[list[int], list[int]]:
    start_nodes, goal_nodes = _distinct(nodes, starts, "starts"), _distinct(nodes, goals, "goals")
    units, cells = len(start_nodes), nodes.frame.width * nodes.frame.height
    if units != len(goal_nodes):
        raise OptionError(f"starts and goals have {units:,} and {len(goal_nodes):,} cells: each unit needs one of each")
    if max(units, _FEWEST_COUNTED) * cells > MAX_WORK:
        raise OptionError(
            f"{units:,} units on {cells:,} cells are too much to plan: units times cells may be {MAX_WORK:,} at most, "
            f"and a small group counts as {_FEWEST_COUNTED} units. Plan on a part of the map, or use a Crowd"
        )
    return start_nodes, goal_nodes


def _distinct(nodes: Nodes, cells: Cells, name: str) -> list[int]:
    listed = nodes.each(cells, name)
    for node, times in Counter(listed).items():
        if times > 1:
            raise OptionError(f"{nodes.cell(node)} is in {name} {times} times, but no two units may share a cell")
    return listed
