"""The changes that users make to a crowd. They may come between frames, or from a callback in the middle of one."""

import math

from gridstar.agents.ground.strides import SMALL, covered
from gridstar.agents.motion.booking import cancel
from gridstar.agents.motion.catches import changed_pace, foresee
from gridstar.agents.motion.steps import abandon_steps, changed_cell, check_step, retime, trailed_by, turn_back
from gridstar.agents.orders.gathering import Gathering, Send
from gridstar.agents.orders.order import Order, Stay
from gridstar.agents.orders.steering import Steer
from gridstar.agents.state.body import Body, BookedStep, State
from gridstar.agents.state.clock import CATCH, THINK
from gridstar.agents.state.world import World
from gridstar.model.errors import CellError
from gridstar.model.limits import Footprint
from gridstar.model.numbers import Cell
from gridstar.queries.pathfinder import Pathfinder


def add(world: World, body: Body) -> None:
    body.ground.warm_up()
    _make_room(world, body, body.cell, body.footprint)
    world.added += 1
    world.admit(body)
    world.neighborhoods = None
    world.wake(body)


def remove(world: World, body: Body) -> None:
    if body.removed:
        return
    for other in (body, *body.pursuers):
        give_order(world, other, None)
    step, body.removed = body.step, True
    _lift(world, body)
    world.enter(body, State.RESTING)
    world.lines.leave(body)
    world.forceable.pop(body, None)
    del world.bodies[body]
    for kind in body.alarms.pending():
        body.alarms.clear(kind)
    if step is not None:  # it stays where it was, for whoever draws its end
        step.done, step.since, step.until = step.progress(world.agenda.now), math.inf, math.inf
        step.leaders, step.followers, step.partner, body.step = (), (), None, step
    world.neighborhoods = None


def place(world: World, body: Body, cell: Cell) -> None:
    if body.removed or (cell == body.cell and body.step is None):
        return
    _make_room(world, body, cell, body.footprint)
    _lift(world, body)
    body.cell = body.spot = cell
    body.landed_at, body.forced_to = -math.inf, None
    body.reported.discard("trapped")
    if body.task.is_idle:
        world.assign(body, Stay(cell))
    _start_over(world, body)


def set_finder(world: World, body: Body, finder: Pathfinder) -> None:
    if body.removed or finder is body.ground.finder:
        return
    ground, board, step, reported = world.ground_for(finder), world.board, body.step, set(body.reported)
    ground.warm_up()
    _make_room(world, body, body.cell, ground.footprint)
    cancel(world, body.booked)
    world.notify_of(body)
    board.lift(body)
    if step is not None and ground.footprint != body.footprint:
        partner, others = step.partner, list(step.followers)
        cancel(world, [*others, *board.passing(covered(step.start, ground.footprint))])
        board.strike(step)
        body.footprint, step.partner, step.followers, step.number = ground.footprint, None, (), world.ticket()
        step.leaders = trailed_by(world, step)
        board.enter(step)
        retime(world, [step, *others, partner or step])
    body.footprint = ground.footprint
    world.assign(body, body.task, ground)
    for pursuer in body.pursuers:  # their guides may rest on its size
        pursuer.guide = None
        if pursuer.pack is not None:
            pursuer.pack.aim = None
    _start_over(world, body)
    body.reported = reported
    if step is not None:
        check_step(world, step)


def set_speed(world: World, body: Body, speed: float) -> None:
    before, body.speed = body.speed, speed
    if speed == before or body.removed:
        return
    if not (speed and before):
        cancel(world, body.booked)
        world.notify_of(body)
        world.rouse()
    if body.step is not None:
        retime(world, [body.step])
    world.wake(body)


def give_order(world: World, body: Body, order: Order | None) -> None:
    if body.removed:
        return
    old = body.order
    if order == old:
        # Since it arrived it may have been placed elsewhere, or a way may have opened to a goal that it fell short of.
        if (
            old is not None
            and body.task.is_idle
            and body.state is State.RESTING
            and body.arrived_at != world.log.revision
        ):
            if body.landed_at > -math.inf:  # it was not placed, and has at most been pushed and come back
                body.reported.add("arrived")
            world.assign(body, old)
            world.renew(body)
            world.line_up(body)
        return
    if order is not None and order.pursues and type(order) is type(old):
        body.order = order
        world.assign(body, order)
        body.reported &= {"trapped", "no_route"}
        if body.state is not State.WALKING:
            world.line_up(body)
    else:
        _replace_order(world, body, order)
    body.touched_until = -math.inf
    body.alarms.clear(CATCH)
    foresee(world, body)


def send(world: World, bodies: list[Body], cell: Cell) -> None:
    gathering = world.gatherings.get(cell)
    bodies = [body for body in bodies if not (body.removed or (gathering and body.task.site is gathering.site))]
    if not bodies:
        return
    members = [body for body in world.bodies if gathering and body.task.site is gathering.site]
    ground = min([*members, *bodies], key=lambda body: body.footprint[0] * body.footprint[1]).ground
    if gathering is None or not members:
        sites = {id(body.task.site) for body in world.bodies}
        world.gatherings = {at: each for at, each in world.gatherings.items() if id(each.site) in sites}
        gathering = world.gatherings[cell] = Gathering(cell, ground.finder.nearest_open(cell) or cell)
    for body in bodies:
        give_order(world, body, Send(gathering))

    def is_free(part: Cell) -> bool:
        holder = world.board.holders.get(part)
        return holder is None or holder.task.site is gathering.site or not holder.task.is_idle

    count = sum(body.footprint[0] * body.footprint[1] for body in {*members, *bodies} if body.solid)
    gathering.has_big_units |= any(body.footprint != SMALL for body in bodies)
    gathering.lay_out(ground, max(count, 1), is_free)


def _replace_order(world: World, body: Body, order: Order | None) -> None:
    cancel(world, body.booked)
    body.order, body.guide, body.detour = order, None, None
    body.reported &= {"trapped"}
    world.assign(body, order or Stay(body.spot))
    world.renew(body)
    if order is None:
        body.lives, body.is_fulfilled = 0, True
    if world.untangling is not None and world.untangling.body is body:
        world.untangling = None
    world.notify_of(body)
    world.rouse()
    step = body.step
    if order is None or order.is_steered:
        world.wake(body)
    else:
        body.alarms.clear(THINK)  # setting out is paid from the allowance
        world.line_up(body)
    if step is None:
        world.enter(body, State.PLANNING)
    elif isinstance(order, Steer) and _is_told_to_reverse(step, order):
        turn_back(world, body)


def _is_told_to_reverse(step: BookedStep, order: Steer) -> bool:
    return step.passage is None and not step.is_forced and step.start in order.choices(step.body.ground, step.end, None)


def _lift(world: World, body: Body) -> None:
    abandon_steps(world, body)
    world.notify_of(body)
    world.board.lift(body)
    world.untangling = None
    world.rouse()


def _start_over(world: World, body: Body) -> None:
    world.board.put(body)
    body.guide = body.detour = world.untangling = None
    body.fits_at = body.arrived_at = -1
    if not body.task.is_idle and not body.lives:
        world.renew(body)
    world.wake(body)
    world.rouse()
    changed_cell(world, body)
    changed_pace(world, body)


def _make_room(world: World, body: Body, cell: Cell, footprint: Footprint) -> None:
    """Raises if another is there now. Steps that would only take one there later are cancelled."""
    if not world.frame.holds((cell[0] + footprint[0] - 1, cell[1] + footprint[1] - 1)):
        size = "{} by {}".format(*footprint)
        raise CellError(f"an agent of size {size} at {cell} overhangs the grid of {world.frame.bounds()}")
    if not body.solid:
        return
    cells = covered(cell, footprint)
    if (holder := world.board.standing_on(cells, body)) is not None:
        raise CellError(
            f"there is no room at {cell}: it is held by the solid agent at {holder.cell}. "
            "Choose a free cell, or add agents with solid=False"
        )
    cancel(world, world.board.passing(cells))
