"""The saved form of a crowd. Agents refer to each other by serial number.

Only what decides the future is saved; what can be worked out from it is not. Opening never looks into the grid, a
pathfinder or a path: in a pickle with cycles they may not be filled in yet.
"""

from copy import copy
from dataclasses import fields
from typing import Any, Final

from gridstar.agents.bodies.body import Step
from gridstar.agents.orders.gathering import Gather, Gathering
from gridstar.agents.orders.order import Order
from gridstar.agents.orders.pursuit import Chase, Flee
from gridstar.agents.orders.route import Route
from gridstar.agents.orders.steering import Steer
from gridstar.agents.orders.trips import GoTo, Patrol, Return
from gridstar.agents.state.priority import Priority
from gridstar.agents.state.walker import Until, Walker
from gridstar.agents.state.world import World
from gridstar.model.frame import Frame
from gridstar.model.saved import State

# The format takes in these names, the fields of Route, Priority and the orders, and the numbers of the alarms.
ORDERS: Final[dict[str, Any]] = {kind.name: kind for kind in (GoTo, Patrol, Chase, Flee, Steer, Gather, Return)}
PLAIN_FIELDS: Final = (
    *("serial", "cell", "size", "speed", "solid", "slowed_by_cost", "yields", "forced", "on_enter", "removed"),
    *("direction", "rolling", "wish", "reviewed_at", "shove", "swerves_at", "touched_until"),
    *("waits_since", "queues", "held_up"),
)
STEP_WAY: Final = "start", "end", "length", "link"
STEP_STATE: Final = "forced", "reversible", "done", "since", "until"


def save_world(world: World) -> State:
    agenda, waiting = world.agenda, world.waiting
    groups = {walker.order.gathering: None for walker in world.walkers if isinstance(walker.order, Gather)}
    numbers = {group: number for number, group in enumerate(groups)}
    return {
        "grid": world.grid,
        "frame": world.frame.plain(),
        "swaps": world.swaps,
        "clock": (agenda.now, agenda.tick, agenda.spare),
        "added": world.added,
        "changed_at": world.changed_at,
        "surveyed": (world.frame_revision, world.surveyed_revision, world.surveyed_at, world.unsurveyed_edits()),
        "revision": world.grid.revision,
        "groups": [_save_group(group) for group in groups],
        "agents": [(walker.agent, save_walker(walker), _save_ties(walker, numbers)) for walker in world.walkers],
        "alarms": [(walker.serial, kind, key) for walker, kind, key in agenda.pending()],
        "to_retime": _serials(walker for walker in world.to_retime if not walker.removed),
        "line": _serials(waiting.line),
        "stuck": _serials(waiting.stuck),
        "next_search": waiting.next_search,
        "events": list(world.outbox),
    }


def open_world(crowd: object, state: State) -> World:
    world = World(crowd, state["grid"], Frame.checked(*state["frame"]), state["swaps"])
    agenda, waiting = world.agenda, world.waiting
    agenda.now, agenda.tick, agenda.spare = state["clock"]
    world.added, world.changed_at, world.saved_revision = state["added"], state["changed_at"], state["revision"]
    world.frame_revision, world.surveyed_revision, world.surveyed_at, world.saved_edits = state["surveyed"]
    walkers = {data["serial"]: open_walker(world, agent, data) for agent, data, _ in state["agents"]}
    groups = [
        Gathering(cell, {walkers[serial]: None for serial in members}, dict.fromkeys(site), *layout)
        for cell, members, site, *layout in state["groups"]
    ]
    for walker, (_, _, ties) in zip(walkers.values(), state["agents"], strict=True):
        world.admit(walker)
        _open_ties(world, walker, ties, walkers, groups)
    for walker, (_, _, ties) in zip(walkers.values(), state["agents"], strict=True):
        walker.waiters, walker.pursuers = _walkers(ties["waiters"], walkers), _walkers(ties["pursuers"], walkers)
    for serial, kind, key in state["alarms"]:
        agenda.restore(walkers[serial], kind, key)
    world.to_retime = _walkers(state["to_retime"], walkers)
    waiting.line, waiting.stuck = _walkers(state["line"], walkers), _walkers(state["stuck"], walkers)
    waiting.next_search = state["next_search"]
    world.outbox.extend(state["events"])
    return world


def save_walker(walker: Walker) -> State:
    return {
        **{name: getattr(walker, name) for name in PLAIN_FIELDS},
        "step": walker.step and {name: getattr(walker.step, name) for name in STEP_WAY + STEP_STATE},
        "priority": _fields(walker.priority),
        "detour": _save_route(walker, walker.detour, 0),
        "finder": walker.finder,
        "episodes": sorted(walker.episodes),
    }


def open_walker(world: World, agent: object, data: State) -> Walker:
    return Walker(
        agent,
        world.outbox,
        world.ground_for(data["finder"]),
        **{name: data[name] for name in PLAIN_FIELDS},
        step=data["step"] and _open_step(data["step"]),
        detour=data["detour"] and Route(**data["detour"]),
        priority=Priority(**data["priority"]),
        episodes=set(data["episodes"]),
    )


def _open_step(data: State) -> Step:
    step = Step(*(data[name] for name in STEP_WAY))
    for name in STEP_STATE:
        setattr(step, name, data[name])
    return step


def _save_group(group: Gathering) -> tuple[Any, ...]:
    return group.cell, _serials(group.members), list(group.site), group.laid_out_at, group.radius


def _save_ties(walker: Walker, groups: dict[Gathering, int]) -> State:
    order, task = walker.order, walker.task
    return {
        "order": order and _save_order(walker, order, groups),
        "way_back": _save_order(walker, task, groups) if type(task) is Return else None,
        "waits": (_serials(walker.awaited), int(walker.waits_until), walker.claim),
        "waiters": _serials(walker.waiters),
        "pursuers": _serials(walker.pursuers),
    }


def _open_ties(world: World, walker: Walker, ties: State, walkers: dict[int, Walker], groups: list[Gathering]) -> None:
    awaited, until, claim = ties["waits"]
    walker.awaited, walker.waits_until = list(_walkers(awaited, walkers)), Until(until)
    world.waiting.claim(walker, claim)
    if ties["order"] is not None:
        world.assign(walker, _open_order(ties["order"], walkers, groups))
    if ties["way_back"] is not None:
        walker.task = _open_order(ties["way_back"], walkers, groups)


def _save_order(walker: Walker, order: Order, groups: dict[Gathering, int]) -> tuple[str, State, State | None]:
    data = _fields(order)
    if isinstance(data.get("target"), Walker):
        data["target"] = data["target"].serial
    if isinstance(order, Gather):
        data["gathering"] = groups[order.gathering]
    return order.name, data, _save_route(walker, order.route, order.within or 0)


def _save_route(walker: Walker, route: Route | None, within: int) -> State | None:
    """A saved grid forgets its edits, so the route takes them in first."""
    if route is None:
        return None
    if route.revision != walker.ground.log.revision and (route is not walker.detour or route.is_swerve):
        route = copy(route)
        route.take_in_edits(walker.ground, within)
    return _fields(route)


def _open_order(saved: tuple[str, State, State | None], walkers: dict[int, Walker], groups: list[Gathering]) -> Order:
    name, data, route = saved
    if isinstance(data.get("target"), int):
        data = {**data, "target": walkers[data["target"]]}
    if "gathering" in data:
        data = {**data, "gathering": groups[data["gathering"]]}
    order: Order = ORDERS[name](**data)
    order.route = None if route is None else Route(**route)
    return order


def _fields(record: Any) -> State:
    return {field.name: getattr(record, field.name) for field in fields(record) if field.init}


def _serials(walkers: Any) -> list[int]:
    return [walker.serial for walker in walkers]


def _walkers(serials: list[int], walkers: dict[int, Walker]) -> dict[Walker, None]:
    return {walkers[serial]: None for serial in serials}
