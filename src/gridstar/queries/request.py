"""The options of one query, checked and copied once."""

import math
from collections.abc import Iterable, Mapping
from typing import Self, TypedDict

from gridstar._core import kernels
from gridstar.model.errors import OptionError, shown
from gridstar.model.limits import MAX_COST, MAX_SIDE
from gridstar.model.numbers import Pair, as_real, as_whole, checked_flag
from gridstar.queries.nodes import Nodes

Cells = Iterable[Pair]
ExtraCost = Mapping[tuple[int, int], float]


class Options(TypedDict, total=False):
    """The keywords of `find_path`."""

    within: int | None
    closest: bool
    blocked: Cells
    extra_cost: ExtraCost | None
    no_stop: Cells
    must_stop: Cells
    max_cost: float | None
    fewest_turns: bool


class Request:
    def __init__(
        self,
        nodes: Nodes,
        within: int | None = None,
        closest: bool = False,
        blocked: Cells = (),
        extra_cost: ExtraCost | None = None,
        no_stop: Cells = (),
        must_stop: Cells = (),
        max_cost: float | None = None,
        fewest_turns: bool = False,
    ) -> None:
        self._nodes = nodes
        self.within = None if within is None else _checked_within(within)
        self.closest = checked_flag(closest, "closest")
        self.blocked = nodes.each(blocked, "blocked")
        self.extra_cost = {} if extra_cost is None else _checked_extra_cost(extra_cost, nodes)
        self.no_stop = nodes.each(no_stop, "no_stop")
        self.must_stop = nodes.each(must_stop, "must_stop")
        self.has_max_cost = max_cost is not None
        self.limit = math.inf if max_cost is None else checked_amount(max_cost, "max_cost") * (1 + 1e-9)
        self.fewest_turns = checked_flag(fewest_turns, "fewest_turns")

    @classmethod
    def from_keywords(cls, nodes: Nodes, options: Options) -> Self:
        if unknown := options.keys() - Options.__annotations__.keys():
            raise TypeError(
                f"there is no option {min(unknown)!r}: the options are {', '.join(Options.__annotations__)}"
            )
        return cls(nodes, **options)

    @property
    def is_plain(self) -> bool:
        """Whether it asks for nothing but a cheapest path, perhaps under a limit."""
        marks = self.blocked or self.extra_cost or self.no_stop or self.must_stop
        return not (marks or self.closest or self.fewest_turns) and self.within is None

    def mark(self, marks: kernels.Marks, start: int) -> None:
        """Puts the options on the nodes that they concern."""
        marks.block(self.blocked, start)
        for node, amount in self.extra_cost.items():
            marks.add_cost(node, amount)
        for node in self.no_stop:
            marks.forbid_stop(node)
        for node in self.must_stop:
            marks.force_stop(node)
        marks.exempt(start)

    def goal_box(self, goal: int, size: int) -> kernels.Box:
        """The path ends at most `within` steps from these nodes."""
        return self._nodes.covering(goal, 1 if self.within is None else size)


def checked_amount(value: object, name: str) -> float:
    amount = as_real(value)
    if amount is None or not amount >= 0:
        raise OptionError(f"{name} is a number, 0 or more, not {shown(value)}")
    return amount


def _checked_within(within: object) -> int:
    steps = as_whole(within)
    if steps is None or steps < 0:
        raise OptionError(f"within is a whole number of steps, 0 or more, not {shown(within)}")
    return min(steps, 2 * MAX_SIDE)


def _checked_extra_cost(extra_cost: object, nodes: Nodes) -> dict[int, float]:
    if not isinstance(extra_cost, Mapping):
        raise OptionError(f"extra_cost is a mapping from cells to amounts, not {shown(extra_cost)}")
    amounts = {}
    for node, (cell, value) in zip(nodes.each(extra_cost, "extra_cost"), extra_cost.items(), strict=True):
        amount = as_real(value)
        if amount is None or not 0 <= amount <= MAX_COST:
            raise OptionError(
                f"extra_cost at {shown(cell)} is {shown(value)}, but an amount is from 0 to 1,000,000: "
                "use blocked= to shut a cell"
            )
        amounts[node] = amount
    return amounts
