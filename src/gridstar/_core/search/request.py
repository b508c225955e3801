"""The options of one query, already checked. `queries/options.py` fills it in.

Invariant: nothing changes it once a query has begun, so threads may share one.
"""

from typing import Any

from gridstar._core.intrinsics import INF
from gridstar._core.search.marks import Marks

ON_THE_GOAL = -1  # `within` when it is not given: the unit's own cell, and not any of its footprint, must be the goal
ANY_FACING = -1


class Request:
    def __init__(self) -> None:
        self.within = ON_THE_GOAL
        self.closest = self.fewest_turns = self.has_max_cost = False
        self.sight = True
        self.limit = INF
        self.turn_cost = 0.0
        self.facing = ANY_FACING
        self.blocked: list[int] | None = None
        self.no_stop: list[int] | None = None
        self.must_stop: list[int] | None = None
        self.extra_cost: dict[int, float] | None = None
        self.goal_costs: dict[int, float] | None = None

    def mark(self, marks: Marks, start: int) -> None:
        """Puts the options on the nodes that they concern."""
        if self.blocked:
            marks.block(self.blocked, start)
        if self.extra_cost:
            for node, amount in self.extra_cost.items():
                marks.add_cost(node, amount)
        if self.no_stop:
            for node in self.no_stop:
                marks.forbid_stop(node)
        if self.must_stop:
            for node in self.must_stop:
                marks.force_stop(node)
        marks.exempt(start)

    def mark_ends(self, marks: Marks, goals: list[int]) -> None:
        if self.within == ON_THE_GOAL and not self.goal_costs:
            marks.end_at_any_of(marks.steps.footholds(goals))
        else:
            for goal in goals:
                marks.end_near(marks.steps.foothold(goal), self.within, self.sight, self.price_of(goal))

    def price_of(self, goal: int) -> float:
        return self.goal_costs.get(goal, 0.0) if self.goal_costs else 0.0


def plain_amounts(nodes: list[int], values: list[Any], most: float) -> dict[int, float] | None:
    """Each node's amount, or None unless all are plain numbers from 0 to `most`. It spares the usual case a loop."""
    amounts = {}
    for index in range(min(len(nodes), len(values))):
        value = values[index]
        if not (type(value) is float or type(value) is int) or not 0 <= value <= most:
            return None
        amounts[nodes[index]] = float(value)
    return amounts
