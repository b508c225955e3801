"""A crowd as plain data. Agents refer to each other by serial number."""

from collections.abc import Iterable
from dataclasses import astuple, fields, replace
from typing import Any

from gridstar.agents.orders.gathering import Gathering, Send
from gridstar.agents.orders.guides import Guide
from gridstar.agents.orders.order import Order
from gridstar.agents.orders.route import Route
from gridstar.agents.saving import records
from gridstar.agents.state.body import Body
from gridstar.agents.state.body import State as BodyState
from gridstar.agents.state.clock import LAND
from gridstar.agents.state.world import World
from gridstar.model.saved import State
from gridstar.realtime.shared_fields import CostField


def save_world(world: World) -> State:
    agenda, watch, lines = world.agenda, world.current_watch(), world.lines
    tasks = [task for body in world.bodies for task in (body.order, body.task) if isinstance(task, Send)]
    gatherings = list(dict.fromkeys([*world.gatherings.values(), *(task.gathering for task in tasks)]))
    writer = _Writer(gatherings)
    packs = {body.pack: body for body in world.bodies if body.pack is not None}
    return {
        **writer.record(world, records.WORLD),
        "grid": world.grid,
        "frame": world.frame.plain(),
        "swaps": world.swaps,
        "clock": (agenda.now, agenda.tick, world.spare),
        "allowances": [astuple(lines.searching), astuple(lines.traffic)],
        "edits": writer.plain(list(watch.edits)),
        "gatherings": [
            (each.cell, each.center, sorted(each.site), each.has_big_units, world.gatherings.get(each.cell) is each)
            for each in gatherings
        ],
        "agents": [(body.agent, writer.member(body)) for body in world.bodies],
        "packs": [(body.serial, writer.record(pack, records.PACK)) for pack, body in packs.items()],
        "lines": [writer.plain(list(line)) for line in lines.in_order],
        "sleepers": writer.plain(list(world.sleepers)),
        "untangling": world.untangling and writer.untangling(world.untangling),
        "events": [tuple(event) for event in world.outbox],
    }


def save_removed(world: World, body: Body) -> State:
    return {"grid": world.grid, "frame": world.frame.plain(), "alone": _Writer([]).alone(body)}


class _Writer:
    def __init__(self, gatherings: list[Gathering]) -> None:
        self._gatherings = {gathering: number for number, gathering in enumerate(gatherings)}

    def alone(self, body: Body) -> State:
        step = body.step and self.record(body.step, records.STEP)
        return {**self.record(body, records.BODY), "finder": body.ground.finder, "step": step}

    def member(self, body: Body) -> State:
        steps = [body.step, *body.booked] if body.step else body.booked
        return {
            **self.alone(body),
            **self.record(body, [*records.TRAFFIC, *records.WAITING]),
            "detour": self.plain(body.detour and replace(body.detour, is_stale=body.has_needless_detour)),
            "task": None if body.task is body.order else self.plain(body.task),
            "booked": [self.record(step, records.STEP) for step in body.booked],
            "swaps": [(step.number, step.partner.number) for step in steps if step.partner],
            "alarms": [alarm for alarm in body.alarms.pending().items() if alarm[0] != LAND],
        }

    def untangling(self, job: Any) -> State:
        """The search is run to its end, and only its answer and the work of each slice are kept."""
        slices = list(job.slices)
        job.slices = iter(slices)
        return {**self.record(job, records.UNTANGLING), "slices": slices[:]}

    def record(self, record: object, names: Iterable[str]) -> State:
        return {name: self.plain(getattr(record, name)) for name in names}

    def plain(self, value: Any) -> Any:
        match value:
            case Body():
                return None if value.removed else value.serial
            case Order():
                name = next(name for name, kind in records.ORDERS.items() if type(value) is kind)
                return name, self.record(value, [field.name for field in fields(value)])  # type: ignore[arg-type]
            case Guide():
                return self._guide(value)
            case CostField():
                return self.plain(value.goal), value.max_cost
            case Gathering():
                return self._gatherings[value]
            case BodyState():
                return value.value
        if type(value) is set:
            return sorted(value)
        is_ours = type(value) in (tuple, list) or (hasattr(type(value), "_fields") and not callable(value))
        return tuple(map(self.plain, value)) if is_ours else value

    def _guide(self, guide: Guide) -> tuple[str, State] | None:
        """A steered agent's is made anew at each centre."""
        for name, (kind, names) in records.GUIDES.items():
            if type(guide) is kind:
                index = guide.cursor.index if isinstance(guide, Route) else 0
                return name, {**self.record(guide, names), "index": index}
        return None
