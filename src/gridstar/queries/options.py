"""Checks the options of one query, and copies them into the core's `Request`."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, TypedDict

from gridstar._core import kernels
from gridstar.model.errors import OptionError, shown
from gridstar.model.limits import MAX_COST, MAX_SIDE
from gridstar.model.numbers import Pair, as_point, as_real, checked_count, checked_flag
from gridstar.queries.nodes import NO_CELLS, Nodes

Cells = Iterable[Pair]
Amounts = Mapping[tuple[int, int], float]

NO_OPTIONS = kernels.Request()


class Options(TypedDict, total=False):
    """The keywords of `find_path`."""

    within: int | None
    sight: bool
    closest: bool
    blocked: Cells
    extra_cost: Amounts | None
    no_stop: Cells
    must_stop: Cells
    max_cost: float | None
    fewest_turns: bool
    turn_cost: float
    facing: Pair | None


def checked_request(
    nodes: Nodes,
    within: int | None = None,
    sight: bool = True,
    closest: bool = False,
    blocked: Cells = NO_CELLS,
    extra_cost: Amounts | None = None,
    no_stop: Cells = NO_CELLS,
    must_stop: Cells = NO_CELLS,
    max_cost: float | None = None,
    fewest_turns: bool = False,
    turn_cost: float = 0,
    facing: Pair | None = None,
) -> kernels.Request:
    """An option that is not given costs one comparison: on a small map these lines are much of a query's time."""
    request = kernels.Request()
    if within is not None:
        request.within = min(checked_count(within, "within", "steps"), 2 * MAX_SIDE)
    if sight is not True:
        request.sight = checked_flag(sight, "sight")
    if closest is not False:
        request.closest = checked_flag(closest, "closest")
    if blocked is not NO_CELLS:
        request.blocked = nodes.each(blocked, "blocked")
    if extra_cost is not None:
        request.extra_cost = checked_amounts(extra_cost, nodes, "extra_cost")
    if no_stop is not NO_CELLS:
        request.no_stop = nodes.each(no_stop, "no_stop")
    if must_stop is not NO_CELLS:
        request.must_stop = nodes.each(must_stop, "must_stop")
    if max_cost is not None:
        request.has_max_cost, request.limit = True, checked_amount(max_cost, "max_cost") * (1 + 1e-9)
    if fewest_turns is not False:
        request.fewest_turns = checked_flag(fewest_turns, "fewest_turns")
    if type(turn_cost) is not int or turn_cost:
        request.turn_cost = checked_price(turn_cost, "turn_cost")
    if facing is not None:
        request.facing = _checked_facing(facing, nodes)
    return request


def request_from_keywords(nodes: Nodes, options: Options) -> kernels.Request:
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"there is no option {min(unknown)!r}: the options are {', '.join(Options.__annotations__)}")
    return checked_request(nodes, **options)


def checked_amount(value: object, name: str) -> float:
    amount = as_real(value)
    if amount is None or not amount >= 0:
        raise OptionError(f"{name} is a number, 0 or more, not {shown(value)}")
    return amount


def checked_price(value: object, name: str, advice: str = "") -> float:
    amount = as_real(value)
    if amount is None or not 0 <= amount <= MAX_COST:
        raise OptionError(f"{name} is {shown(value)}, but an amount is from 0 to 1,000,000{advice}")
    return amount


def checked_amounts(amounts: Any, nodes: Nodes, name: str) -> dict[int, float]:
    if type(amounts) is not dict and not isinstance(amounts, Mapping):
        raise OptionError(f"{name} is a mapping from cells to amounts, not {shown(amounts)}")
    keys = nodes.each(amounts, name)
    by_node = kernels.plain_amounts(keys, list(amounts.values()), MAX_COST)
    if by_node is not None:
        return by_node
    advice = ": use blocked= to shut a cell" if name == "extra_cost" else ""
    prices = (checked_price(value, f"{name} at {shown(cell)}", advice) for cell, value in amounts.items())
    return dict(zip(keys, prices, strict=True))


def checked_goals(nodes: Nodes, goals: Cells, goal_costs: Amounts | None, request: kernels.Request) -> list[int]:
    """The goals in order. Their costs go into the request."""
    distinct = set(nodes.each(goals, "goals"))
    if goal_costs is not None:
        request.goal_costs = checked_amounts(goal_costs, nodes, "goal_costs")
        if strays := request.goal_costs.keys() - distinct:
            raise OptionError(f"goal_costs has the cell {nodes.cell(min(strays))}, which is no goal: add it to goals")
    return sorted(distinct)


def _checked_facing(facing: object, nodes: Nodes) -> int:
    vector = as_point(facing)
    if vector is None or vector == (0, 0):
        raise OptionError(f"facing is a direction (dx, dy) of finite numbers that are not both 0, not {shown(facing)}")
    angle = math.atan2(vector[1], vector[0])
    return max(nodes.angles, key=lambda way: round(math.cos(angle - nodes.angles[way]), 12))
