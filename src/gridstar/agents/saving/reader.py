"""Checks each value of a saved crowd, so that damage is refused on opening and never met in play."""

import math
from collections.abc import Callable, Mapping
from dataclasses import fields
from typing import Any, get_args

from gridstar._core import kernels
from gridstar.agents.ground.ground import Ground
from gridstar.agents.orders.gathering import Gathering
from gridstar.agents.orders.guides import Guide
from gridstar.agents.orders.order import Order
from gridstar.agents.orders.pack import Shared
from gridstar.agents.orders.route import Route
from gridstar.agents.saving import records
from gridstar.agents.state.body import Body
from gridstar.agents.state.body import State as BodyState
from gridstar.model.actions import Passage, checked_passage
from gridstar.model.errors import MapError, shown
from gridstar.model.frame import Frame
from gridstar.model.limits import Footprint, checked_footprint
from gridstar.model.numbers import Cell
from gridstar.model.path import Path
from gridstar.model.saved import State
from gridstar.realtime.events import Kind
from gridstar.realtime.shared_fields import CostField, Goal, SharedFields


class Reader:
    ground: Ground
    """Of the body that is being read."""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self.bodies: dict[int, Body] = {}
        self.gatherings: dict[int, Gathering] = {}
        self._fields = SharedFields()

    def record(self, data: State, kinds: Mapping[str, str]) -> State:
        require(isinstance(data, dict), data)
        return {name: self.read(data[name], kind) for name, kind in kinds.items()}

    def fill(self, record: object, data: State, kinds: Mapping[str, str]) -> None:
        for name, value in self.record(data, kinds).items():
            setattr(record, name, value)

    def read(self, value: Any, kind: str) -> Any:
        check = getattr(self, kind.rstrip("?*"))
        if kind.endswith("*"):
            return tuple(map(check, value))
        return None if value is None and kind.endswith("?") else check(value)

    def flag(self, value: Any) -> Any:
        return require(type(value) is bool, value)

    def whole(self, value: Any) -> Any:
        return require(type(value) is int, value)

    def count(self, value: Any) -> Any:
        return require(self.whole(value) >= 0, value)

    def time(self, value: Any) -> float:
        return float(require(type(value) in (int, float) and not math.isnan(value), value))

    def amount(self, value: Any) -> Any:
        return require(0 <= self.time(value) < math.inf, value)

    def share(self, value: Any) -> Any:
        return require(self.amount(value) <= 1, value)

    def pair(self, value: Any) -> Cell:
        x, y = map(self.whole, value)
        return x, y

    def cell(self, value: Any) -> Cell:
        return self.frame.checked_cell(self.pair(value))

    def footprint(self, value: Any) -> Footprint:
        return checked_footprint(value)

    def callback(self, value: Any) -> Callable[..., Any]:
        return require(callable(value), value)  # type: ignore[no-any-return]

    def kinds(self, value: Any) -> set[Kind]:
        return require(set(value) <= set(get_args(Kind)), set(value))  # type: ignore[no-any-return]

    def passage(self, value: Any) -> Passage:
        return checked_passage(value)

    def state(self, value: Any) -> BodyState:
        return BodyState(value)

    def body(self, value: Any) -> Body:
        return self.bodies[value]

    def target(self, value: Any) -> Body | Cell:
        return self.body(value) if type(value) is int else self.cell(value)

    def gathering(self, value: Any) -> Gathering:
        return self.gatherings[value]

    def move(self, value: Any) -> tuple[Body, Cell, Cell]:
        body, start, end = value
        return self.body(body), self.cell(start), self.cell(end)

    def goal(self, value: Any) -> Goal:
        cells, within, sight = value
        return Goal(require(bool(cells), self.read(cells, "cell*")), self.read(within, "count?"), self.flag(sight))

    def flood(self, value: Any) -> CostField:
        goal, max_cost = value
        return self._fields.get(self.ground.finder, self.goal(goal), self.amount(max_cost))

    def shared(self, value: Any) -> Shared:
        flood, scout, work = value
        return Shared(self.flood(flood), self.read(scout, "cell?"), self.count(work))

    def path(self, value: Any) -> Any:
        return require(isinstance(value, Path) and all(map(self.frame.holds, value)), value)

    def order(self, value: Any) -> Order:
        name, data = value
        kind: Any = records.ORDERS[name]
        data = self.record(data, {field.name: records.ORDER_FIELDS[field.name] for field in fields(kind)})
        order: Order = kind(**data)
        require(data.get("index", -1) < len(data.get("stops", ())), value)
        require(max(map(abs, data.get("direction", (1, 1)))) == 1, value)
        require(name != "follow" or data["within"] is not None, value)
        return order

    def guide(self, value: Any) -> Guide:
        name, data = value
        kind, kinds = records.GUIDES[name]
        guide = kind(self.ground, **self.record(data, kinds))
        if isinstance(guide, Route):
            index = max(self.count(data["index"]), guide.waypoint)
            require(index < max(len(guide.path), 1), value)
            guide.cursor = kernels.PathCursor(guide.path, data["index"])
        return guide


def require(is_sound: bool, value: Any) -> Any:
    if not is_sound:
        raise MapError(f"{shown(value)} is out of place in it")
    return value
