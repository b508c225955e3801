"""A swarm as plain data, from which it plays on exactly. Fields are saved by their goals, and flooded again."""

import math
from typing import Any, Final

from gridstar._core import kernels
from gridstar.model.errors import MapError, shown
from gridstar.model.grid import Grid
from gridstar.model.numbers import as_real, checked_flag
from gridstar.model.saved import State
from gridstar.realtime.allowance import Allowance
from gridstar.realtime.input_checks import checked_speed
from gridstar.swarm.input_checks import checked_fit, checked_mover_radius
from gridstar.swarm.member import Member, Order
from gridstar.swarm.mover import Mover
from gridstar.swarm.planner import Pack
from gridstar.swarm.terrains import Terrain
from gridstar.swarm.world import NOBODY, TOP_PACE, World

POINTS: Final = ("x", "y"), ("last_x", "last_y"), ("aim_x", "aim_y")
AS_THEY_ARE: Final = (
    *(name for point in POINTS for name in point),
    *("blow_x", "blow_y", "beyond_aim", "floor_ahead", "order", "aim", "ticks_to_aim", "wants_route"),
    *("solid", "stall", "drift_x", "drift_y", "resting", "contact", "has_caught"),
)
"""The core's columns that follow from nothing else."""


def save_world(world: World) -> State:
    navigator, members = world.navigator, list(world.members.values())
    terrains = list(dict.fromkeys(member.terrain for member in members))
    packs = {world.planner.pack_of(member): member.slot for member in members if member.order >= Order.GO_TO}
    return {
        "grid": world.grid,
        "is_edited": world.revision != world.grid.revision,
        "clock": (world.tick, world.early, world.quiet_ticks),
        "counts": (world.added, world.movers.count),
        "turns": (navigator.next_to_aim, navigator.next_to_plan, navigator.may_want_routes),
        "allowance": (world.planner.allowance.period, world.planner.allowance.spent),
        "rules": [terrain.options for terrain in terrains],
        "members": [_saved_member(world, member, terrains.index(member.terrain)) for member in members],
        "columns": {name: [world.columns[name][member.slot] for member in members] for name in AS_THEY_ARE},
        "packs": {slot: _saved_pack(world, pack) for pack, slot in packs.items() if pack.fields},
    }


def _saved_member(world: World, member: Member, rules: int) -> State:
    state = {name: getattr(member, name) for name in ("mover", "serial", "slot", "finder", "radius", "speed")}
    state |= {name: getattr(member, name) for name in ("stops", "leg", "was_sent", "is_cut_off")}
    state |= {"rules": rules, "order": int(member.order)}
    state["target"] = member.target.slot if isinstance(member.target, Member) else member.target
    if (track := world.navigator.tracks[member.slot]) is not None:
        cell, is_current = member.terrain.tables.nodes.cell, track.edition == world.navigator.edition
        goal = cell(track.goal) if track.goal else None
        state["track"] = list(map(cell, track.nodes)), goal, is_current, track.passed, track.aimed
    return state


def _saved_pack(world: World, pack: Pack) -> tuple[Any, ...]:
    return [(each.goal.cells[0], each.max_cost) for each in pack.fields], pack.guide.edition == world.navigator.edition


def open_world(swarm: Any, state: State) -> World:
    """The core trusts its input, so all that it will read is checked."""
    if not isinstance(state["grid"], Grid):
        raise MapError(f"its grid is {shown(state['grid'])}")
    world = World(swarm, state["grid"])
    navigator, (tick, early, quiet_ticks), (added, slots) = world.navigator, state["clock"], state["counts"]
    world.tick, world.added = _count(tick), _count(added)
    world.early = _within(early, 0, 1)
    world.make_room(_count(slots, below=world.added + 1))
    world.planner.allowance = Allowance(*map(_count, state["allowance"]))
    terrains = []
    for options in state["rules"]:
        terrains.append(world.terrains.matching(options))
        terrains[-1].users += 1  # or the next would take its place
    rows = zip(*(state["columns"][name] for name in AS_THEY_ARE), strict=True)
    for each, row in zip(state["members"], rows, strict=True):
        _open_member(world, each, terrains[_count(each["rules"], below=len(terrains))])
        _open_columns(world, each["slot"], dict(zip(AS_THEY_ARE, row, strict=True)))
    for terrain in terrains:
        terrain.users -= 1
    for each in state["members"]:
        _open_order(world, world.members[each["slot"]], each)
    is_edited = checked_flag(state["is_edited"], "is_edited")
    for slot, (fields, is_current) in state["packs"].items():
        _open_pack(world, world.planner.pack_of(world.members[slot]), fields, is_current and not is_edited)
    world.vacant = [slot for slot in range(slots) if slot not in world.members]
    *turns, may_want_routes = state["turns"]
    navigator.next_to_aim, navigator.next_to_plan = (_count(turn, below=slots + 1) for turn in turns)
    navigator.may_want_routes = checked_flag(may_want_routes, "may_want_routes")
    world.quiet_ticks = _count(quiet_ticks)
    if is_edited:
        world.revision -= 1  # so that the next update takes the edits in
    return world


def _open_member(world: World, state: State, terrain: Terrain) -> None:
    slot, radius = _count(state["slot"], below=world.movers.count), checked_mover_radius(state["radius"])
    if not isinstance(state["mover"], Mover) or slot in world.members:
        raise MapError(f"it lists {shown(state['mover'])} as a mover in slot {slot}")
    checked_fit(terrain.finder, world.grid, radius)  # the user's own may not have been filled in yet
    member = Member(state["mover"], _count(state["serial"]), slot, state["finder"], terrain, radius, 0)
    world.members[slot] = member
    terrain.users += 1
    world.movers.occupy(slot, terrain.kernel.number, radius, True)
    world.set_speed(member, checked_speed(state["speed"]))


def _open_columns(world: World, slot: int, values: State) -> None:
    for name, value in values.items():
        world.columns[name][slot] = _within(value, -1e300, 1e300) if isinstance(value, float) else value
    for x, y in POINTS[:2]:
        world.extent.checked((values[x], values[y]), "a mover's position")
    for name in "blow_x", "blow_y":
        _within(values[name] / world.walls.tile, -TOP_PACE - 1, TOP_PACE + 1)
    if values["aim"]:
        world.extent.checked((values["aim_x"], values["aim_y"]), "a mover's aim")


def _open_order(world: World, member: Member, state: State) -> None:
    columns, slot = world.columns, member.slot
    member.order, target = Order(state["order"]), state["target"]
    if isinstance(target, int) and member.order >= Order.CHASE:
        member.target, columns["target"][slot] = world.members[target], target
    elif member.order >= Order.GO_TO:
        member.target = world.extent.checked(target, "a mover's goal")
    else:
        dx, dy = target
        member.target = _within(dx, -1, 1), _within(dy, -1, 1)
    if columns["order"][slot] != Order.IDLE or member.order != Order.GO_TO:  # or else it has arrived, and been moved
        columns["order"][slot] = member.order
        if not isinstance(member.target, Member):
            columns["goal_x"][slot], columns["goal_y"][slot] = member.target
    member.stops = tuple(world.extent.checked(stop, "a patrol's stop") for stop in state["stops"])
    member.leg = _count(state["leg"], below=len(member.stops) if member.order == Order.PATROL else math.inf)
    member.was_sent, member.is_cut_off = bool(state["was_sent"]), bool(state["is_cut_off"])
    if member.order == Order.VACANT or (columns["aim"][slot] > 2 and columns["target"][slot] == NOBODY):
        raise MapError(f"the order of mover {member.serial} makes no sense")
    world.enlist(member)
    if "track" in state:
        cells, goal, is_current, passed, aimed = state["track"]
        nodes = member.terrain.tables.nodes
        track = kernels.Track(
            nodes.lattice, nodes.each(cells, "track"), nodes.node(goal) if goal else 0, is_current - 1
        )
        track.aimed = _count(aimed, below=max(len(cells), 1))
        track.passed = _count(passed, below=aimed + 1)
        world.navigator.tracks[slot] = track


def _open_pack(world: World, pack: Pack, fields: list[Any], is_current: bool) -> None:
    goals = [pack.terrain.tables.nodes.node(cell) for cell, _ in fields]
    for level, (_, max_cost) in enumerate(fields):
        world.planner.flood(pack, level, goals[level], _within(max_cost, 1e-300, math.inf))
    goal, *_ = goals
    pack.guide.goal, pack.guide.edition = goal, 0 if is_current else -1


def _count(value: object, below: float = math.inf) -> int:
    if type(value) is not int or not 0 <= value < below:
        raise MapError(f"{shown(value)} is out of range")
    return value


def _within(value: object, low: float, high: float) -> float:
    number = as_real(value)
    if number is None or not low <= number <= high:
        raise MapError(f"{shown(value)} is out of range")
    return number
