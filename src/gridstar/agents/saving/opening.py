"""Makes a crowd of what was saved. In a pickle with cycles, its grid and pathfinders may still be empty."""

import math
from typing import Any, get_args

from gridstar.agents.ground.edit_watch import Edit
from gridstar.agents.ground.strides import covered
from gridstar.agents.motion.steps import retime, trailed_by
from gridstar.agents.orders.gathering import Gathering
from gridstar.agents.orders.guides import Trail
from gridstar.agents.orders.order import Stay
from gridstar.agents.saving import old_formats, records
from gridstar.agents.saving.reader import Reader, require
from gridstar.agents.state.body import Body, BookedStep
from gridstar.agents.state.clock import ASK, CATCH, LAND, LAST_SECOND, RETRY, SERVE, THINK, TICKS
from gridstar.agents.state.world import World
from gridstar.agents.traffic.untangling import Untangling
from gridstar.model.frame import Frame
from gridstar.model.grid import Grid, frame_of
from gridstar.model.limits import checked_footprint
from gridstar.model.saved import State
from gridstar.queries.pathfinder import Pathfinder
from gridstar.realtime.allowance import Allowance
from gridstar.realtime.events import Event, Kind


def open_world(crowd: object, state: State) -> World:
    is_old = state["format"] < 3
    state = old_formats.upgraded_world(state) if is_old else state
    world, reader = _empty_world(crowd, state)
    world.swaps = reader.flag(state["swaps"])
    _open_clocks(world, reader, state)
    for number, (cell, center, site, has_big_units, is_open) in enumerate(state["gatherings"]):
        reader.gatherings[number] = Gathering(reader.cell(cell), reader.cell(center), set(reader.read(site, "cell*")))
        reader.gatherings[number].has_big_units = reader.flag(has_big_units)
        if is_open:
            world.gatherings[reader.cell(cell)] = reader.gatherings[number]
    members = [(_open_body(world, reader, agent, data), data) for agent, data in state["agents"]]
    reader.bodies = {body.serial: body for body, _ in members}
    require(len(reader.bodies) == len(members) and max(reader.bodies, default=-1) < world.added, list(reader.bodies))
    for body, data in members:
        _open_member(world, reader, body, data)
    _open_steps(world, reader, members)
    _open_planning(world, reader, state)
    for kind, agent, cell in state["events"]:
        world.outbox.append(Event(require(kind in get_args(Kind), kind), agent, reader.cell(cell)))
    if is_old:
        retime(world, [body.step for body in reader.read(state["to_retime"], "body*") if body.step])
    return world


def open_removed(agent: object, state: State) -> tuple[World, Body]:
    world, reader = _empty_world(None, state)
    data = state["alone"] if state["format"] >= 3 else old_formats.upgraded_alone(state["alone"], state["format"])
    body = _open_body(world, reader, agent, data)
    body.removed = True
    return world, body


def _empty_world(crowd: object, state: State) -> tuple[World, Reader]:
    grid, frame = require(isinstance(state["grid"], Grid), state["grid"]), Frame.checked(*state["frame"])
    require(not hasattr(grid, "_contents") or frame == frame_of(grid), state["frame"])
    return World(crowd, grid, frame), Reader(frame)


def _open_clocks(world: World, reader: Reader, state: State) -> None:
    agenda, (now, tick, spare) = world.agenda, state["clock"]
    require(reader.amount(now) < LAST_SECOND and math.isclose(now * TICKS, reader.count(tick), abs_tol=1), now)
    agenda.now, agenda.tick, world.spare = now, tick, require(abs(reader.time(spare)) <= 1, spare)
    reader.fill(world, state, records.WORLD)
    world.lines.searching, world.lines.traffic = (Allowance(*reader.read(a, "count*")) for a in state["allowances"])
    require(world.surveyed_at <= tick, world.surveyed_at)
    for revision, low, high, opened in state["edits"]:
        world.watch.edits.append(Edit(reader.whole(revision), reader.cell(low), reader.cell(high), reader.flag(opened)))


def _open_body(world: World, reader: Reader, agent: object, data: State) -> Body:
    values = reader.record(data, records.BODY)
    finder = require(isinstance(data["finder"], Pathfinder), data["finder"])
    if hasattr(finder, "_tables"):
        require(finder.grid is world.grid and checked_footprint(finder.size) == values["footprint"], finder)
    body = Body(agent, ground=world.ground_for(finder), spot=values["cell"], task=Stay(values["cell"]), **values)
    reader.cell((body.cell[0] + body.footprint[0] - 1, body.cell[1] + body.footprint[1] - 1))
    if data["step"] is not None:
        body.step = _open_step(world, reader, body, data["step"])
        require(body.step.end == body.cell and body.step.since <= body.step.until, data["step"])
    return body


def _open_step(world: World, reader: Reader, body: Body, data: State) -> BookedStep:
    values = reader.record(data, records.STEP)
    stride = world.strides.between(values["start"], values["end"])
    require(values["passage"] is not None or stride.adjacent, data)
    return BookedStep(body, stride=stride, **values)


def _open_member(world: World, reader: Reader, body: Body, data: State) -> None:
    require(not world.board.obstacles(body, body.cell), body.cell)
    world.admit(body)
    if hasattr(body.ground.finder, "_tables"):  # one that refers to the crowd may still be half unpickled
        body.ground.warm_up()
    reader.ground = body.ground
    reader.fill(body, data, records.TRAFFIC)
    task: Any = reader.read(data["task"], "order?") or body.order
    require(task is not None and task.target is not body and isinstance(body.detour, Trail | None), data["task"])
    world.assign(body, task)
    world.enter(body, **reader.record(data, records.WAITING))
    for kind, key in data["alarms"]:
        require(type(kind) is int and kind in (CATCH, RETRY, ASK, THINK), kind)
        (body.alarms.queue if kind >= ASK else body.alarms.set)(kind, max(reader.time(key), 0))


def _open_steps(world: World, reader: Reader, members: list[tuple[Body, State]]) -> None:
    """They are booked again in their old order, which gives each its leaders."""
    board, steps = world.board, [body.step for body, _ in members if body.step]
    steps += [_open_step(world, reader, body, each) for body, data in members for each in data["booked"]]
    numbered = {step.number: step for step in steps}
    require(len(numbered) == len(steps) and max(numbered, default=0) <= world.tickets, list(numbered))
    for one, other in (pair for _, data in members for pair in data["swaps"]):
        numbered[one].partner = numbered[other]
    for _, step in sorted(numbered.items()):
        body, partner = step.body, step.partner
        if partner is not None:
            is_alike = (body.step is step) == (partner.body.step is partner) and body.solid and partner.body.solid
            require(
                is_alike and partner.partner is step and (partner.start, partner.end) == (step.end, step.start),
                step.end,
            )
        if body.step is step:
            step.leaders = trailed_by(world, step)
            board.note_pause(step, step.until == math.inf)
            body.alarms.set(LAND, max(step.until, 0))
        else:
            _book_again(world, step)
        board.enter(step)


def _book_again(world: World, step: BookedStep) -> None:
    board, body = world.board, step.body
    halves = [step] if step.partner is None else [step, step.partner] if step.number < step.partner.number else []
    for half in halves:
        require(
            half.start == half.body.spot and (half.body.step is None or half.body.step.number < half.number), half.start
        )
        board.lift(half.body)
    for half in halves:
        require(not body.solid or board.holders.keys().isdisjoint(covered(half.end, half.body.footprint)), half.end)
        half.body.spot = half.end
        board.put(half.body)
    body.booked.append(step)
    step.leaders = board.leaders_of(step)


def _open_planning(world: World, reader: Reader, state: State) -> None:
    for serial, data in state["packs"]:
        pack = require(reader.body(serial).pack is not None, reader.body(serial).pack)
        reader.ground = pack.ground
        reader.fill(pack, data, records.PACK)
    for line, serials in zip(world.lines.in_order, state["lines"], strict=True):
        line.update(dict.fromkeys(reader.read(serials, "body*")))
    world.lines.alarms.queue(SERVE, 0)
    world.sleepers = dict.fromkeys(reader.read(state["sleepers"], "body*"))
    if (data := state["untangling"]) is not None:
        world.untangling = Untangling(
            **reader.record(data, records.UNTANGLING), slices=iter(reader.read(data["slices"], "count*"))
        )
