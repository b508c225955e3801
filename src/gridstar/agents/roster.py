"""The changes that users make to a crowd. They may come between frames or from a callback in the middle of one."""

import math

from gridstar.agents.agenda import CATCH, LAND
from gridstar.agents.catches import foresee
from gridstar.agents.motion import changed_cell, check_step, retime, turn_back
from gridstar.agents.orders import Order, Pursuit, Steer
from gridstar.agents.scene import Scene
from gridstar.agents.terrain import offset
from gridstar.agents.walker import Walker
from gridstar.model.errors import CellError
from gridstar.model.numbers import Cell
from gridstar.queries.pathfinder import Pathfinder


def add(scene: Scene, walker: Walker) -> None:
    _check_room(scene, walker, walker.cell, walker.size)
    scene.added += 1
    scene.admit(walker)
    scene.neighborhoods = None
    scene.agenda.wake(walker)


def remove(scene: Scene, walker: Walker) -> None:
    if walker.removed:
        return
    for other in (walker, *walker.pursuers):
        give_order(scene, other, None)
    walker.removed = True
    del scene.walkers[walker]
    scene.pushable.pop(walker, None)
    scene.holds.release(walker)
    changed_cell(scene, walker)
    for waiter in list(walker.waiters):
        scene.queues.leave(waiter)
    walker.alarms = [0] * len(walker.alarms)
    if walker.step is not None:  # it stays where it was, for whoever draws its end
        walker.step.done, walker.step.rate = walker.step.progress(scene.agenda.now), 0.0


def place(scene: Scene, walker: Walker, cell: Cell) -> None:
    if walker.removed or (cell == walker.cell and walker.step is None):
        return
    _check_room(scene, walker, cell, walker.size)
    scene.holds.release(walker)
    walker.cell, walker.step, walker.rolling = cell, None, False
    walker.alarms[LAND] = 0
    walker.episodes.discard("trapped")
    _start_over(scene, walker)


def set_finder(scene: Scene, walker: Walker, finder: Pathfinder) -> None:
    if walker.removed or finder is walker.finder:
        return
    _check_room(scene, walker, walker.cell, finder.size)
    scene.holds.release(walker)
    walker.finder, walker.size = finder, finder.size
    if isinstance(walker.order, Pursuit):
        scene.guides.dismiss(walker)
        scene.guides.hire(walker, walker.order.target)
    for pursuer in walker.pursuers:  # their plans may rest on its size
        pursuer.route = None
    lasting = set(walker.episodes)
    _start_over(scene, walker)
    walker.episodes = lasting
    if walker.step is not None:
        check_step(scene, walker, walker.step)


def set_speed(scene: Scene, walker: Walker, speed: float) -> None:
    before, walker.speed = walker.speed, speed
    if speed != before and not walker.removed:
        retime(scene, walker)
        scene.agenda.wake(walker)


def give_order(scene: Scene, walker: Walker, order: Order | None) -> None:
    if walker.removed:
        return
    if order == walker.order:
        # Told again to go where it went: since then it may have been moved, or a way may have opened.
        if walker.order is not None and walker.order.finished:
            walker.order.finished = False
            scene.agenda.wake(walker)
        return
    if walker.target is not None:
        del walker.target.pursuers[walker]
    scene.guides.dismiss(walker)
    walker.order = order
    walker.forget_plans()
    walker.episodes &= {"trapped"}
    walker.touched_until, walker.alarms[CATCH] = -math.inf, 0
    if isinstance(order, Pursuit):
        scene.guides.hire(walker, order.target)
    if walker.target is not None:
        walker.target.pursuers[walker] = None
    scene.queues.leave(walker)
    scene.queues.stir()
    scene.agenda.wake(walker)
    foresee(scene, walker)
    if isinstance(order, Steer) and _is_told_to_reverse(walker, order):
        turn_back(scene, walker)


def _is_told_to_reverse(walker: Walker, order: Steer) -> bool:
    step = walker.step
    if step is None or step.link or step.forced:
        return False
    return offset(step.end, step.start) in order.wishes((0, 0)) and step.start in walker.finder.neighbors(step.end)


def _start_over(scene: Scene, walker: Walker) -> None:
    scene.holds.take(walker)
    walker.forget_plans()
    walker.fits_at = -1
    scene.agenda.wake(walker)
    changed_cell(scene, walker)


def _check_room(scene: Scene, walker: Walker, cell: Cell, size: int) -> None:
    if not scene.frame.holds((cell[0] + size - 1, cell[1] + size - 1)):
        raise CellError(f"an agent of size {size} at {cell} overhangs the grid of {scene.frame.bounds()}")
    holder = scene.holds.obstacle(walker, cell, size)
    if holder is not None:
        raise CellError(
            f"there is no room at {cell}: it is held by the solid agent at {holder.cell}. "
            "Choose a free cell, or add agents with solid=False"
        )
