"""The changes that users make to a crowd. They may come between frames, or from a callback in the middle of one."""

import math

from gridstar.agents.motion.catches import changed_pace, foresee
from gridstar.agents.motion.steps import changed_cell, check_step, lift, turn_back
from gridstar.agents.orders.gathering import Gather, Gathering
from gridstar.agents.orders.order import Order
from gridstar.agents.orders.pursuit import Pursuit
from gridstar.agents.orders.steering import Steer
from gridstar.agents.state.agenda import CATCH, LAND, START
from gridstar.agents.state.walker import Walker
from gridstar.agents.state.world import World
from gridstar.model.errors import CellError
from gridstar.model.numbers import Cell
from gridstar.queries.pathfinder import Pathfinder


def add(world: World, walker: Walker) -> None:
    _check_room(world, walker, walker.cell, walker.size)
    world.added += 1
    world.admit(walker)
    world.neighborhoods = None
    world.agenda.wake(walker)


def remove(world: World, walker: Walker) -> None:
    if walker.removed:
        return
    for other in (walker, *walker.pursuers):
        give_order(world, other, None)
    walker.removed, walker.task = True, None
    del world.walkers[walker]
    world.forceable.pop(walker, None)
    lift(world, walker)
    changed_cell(world, walker)
    for waiter in list(walker.waiters):
        world.waiting.leave(waiter)
    walker.alarms = [0] * len(walker.alarms)
    if walker.step is not None:  # it stays where it was, for whoever draws its end
        walker.step.pause(world.agenda.now)
    world.neighborhoods = None
    world.note_change()


def place(world: World, walker: Walker, cell: Cell) -> None:
    if walker.removed or (cell == walker.cell and walker.step is None):
        return
    _check_room(world, walker, cell, walker.size)
    lift(world, walker)
    walker.cell = walker.anchor = cell
    walker.step, walker.rolling, walker.shove = None, False, None
    walker.alarms[START] = walker.alarms[LAND] = 0
    walker.episodes.discard("trapped")
    if walker.task is not walker.order:
        walker.task = None  # this is its place now
    _start_over(world, walker)


def set_finder(world: World, walker: Walker, finder: Pathfinder) -> None:
    if walker.removed or finder is walker.finder:
        return
    _check_room(world, walker, walker.cell, finder.size)
    lift(world, walker)
    walker.ground, walker.size = world.ground_for(finder), finder.size
    if isinstance(order := walker.order, Pursuit):
        world.fields.take_back(order.fields)
        order.fields = world.fields.lend(walker.ground, order.target)
    for pursuer in walker.pursuers:  # their plans may rest on its size
        pursuer.forget_plans()
    lasting = set(walker.episodes)
    _start_over(world, walker)
    walker.episodes = lasting
    if walker.step is not None:
        world.to_retime[walker] = None
        check_step(world, walker, walker.step)


def set_speed(world: World, walker: Walker, speed: float) -> None:
    before, walker.speed = walker.speed, speed
    if speed != before and not walker.removed:
        world.to_retime[walker] = None
        world.agenda.wake(walker)
        world.note_change()


def give_order(world: World, walker: Walker, order: Order | None) -> None:
    if walker.removed:
        return
    if order == walker.order:
        world.resume(walker)  # since it arrived it may have been moved, or a way may have opened
        return
    world.assign(walker, order)
    walker.detour = None
    walker.episodes &= {"trapped"}
    walker.touched_until, walker.alarms[CATCH] = -math.inf, 0
    walker.priority.restart(world.agenda.now)
    world.waiting.leave(walker)
    world.waiting.wake_waiters(walker)
    world.note_change()
    world.agenda.wake(walker)
    foresee(world, walker)
    if isinstance(order, Steer) and _is_told_to_reverse(walker, order):
        turn_back(world, walker)


def send(world: World, walkers: list[Walker], cell: Cell) -> None:
    walkers = [walker for walker in dict.fromkeys(walkers) if not walker.removed]
    if not walkers:
        return
    order = walkers[0].order
    if isinstance(order, Gather) and order.gathering.cell == cell and set(order.gathering.members) == set(walkers):
        return
    gathering = Gathering(cell)
    center = min(walkers, key=lambda walker: walker.size).finder.nearest_open(cell) or cell
    for walker in walkers:
        give_order(world, walker, Gather(center, gathering))
    gathering.lay_out(center, world.occupancy)


def _is_told_to_reverse(walker: Walker, order: Steer) -> bool:
    step = walker.step
    return step is not None and not (step.link or step.forced) and step.start in order.choices(walker, step.end, None)


def _start_over(world: World, walker: Walker) -> None:
    world.occupancy.enter(walker)
    walker.forget_plans()
    walker.fits_at = -1
    world.agenda.wake(walker)
    changed_cell(world, walker)
    changed_pace(world, walker)
    world.note_change()


def _check_room(world: World, walker: Walker, cell: Cell, size: int) -> None:
    if not world.frame.holds((cell[0] + size - 1, cell[1] + size - 1)):
        raise CellError(f"an agent of size {size} at {cell} overhangs the grid of {world.frame.bounds()}")
    for holder in world.occupancy.obstacles(walker, cell, size):
        raise CellError(
            f"there is no room at {cell}: it is held by the solid agent at {holder.cell}. "
            "Choose a free cell, or add agents with solid=False"
        )
