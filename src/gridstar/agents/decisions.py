"""What an agent does at a centre: step, swap or wait."""

from gridstar.agents.courtesy import awaited
from gridstar.agents.detours import follow_detour, waits_for_prey
from gridstar.agents.motion import set_out
from gridstar.agents.scene import Scene
from gridstar.agents.swaps import trade_places
from gridstar.agents.terrain import adjacent, can_be_pushed, fits
from gridstar.agents.walker import Walker
from gridstar.model.errors import CellError
from gridstar.model.numbers import Cell, as_cell


def is_trapped(scene: Scene, walker: Walker) -> bool:
    revision = scene.grid.revision
    trapped = walker.fits_at != revision and not fits(walker.finder, walker.cell)
    walker.note("trapped", trapped)
    if not trapped:
        walker.fits_at = revision
    return trapped


def consult_order(scene: Scene, walker: Walker) -> Cell | None:
    """Where the walker's order would have it step, after reporting what there is to report."""
    order = walker.order
    if is_trapped(scene, walker) or order is None or order.finished:
        return None
    if walker.detour is not None and (cell := follow_detour(scene, walker, order)):
        return cell
    return None if walker.courtesy and awaited(walker) else order.next_cell(walker, scene.holds)


def decide(scene: Scene, walker: Walker) -> None:
    wish = consult_order(scene, walker)
    push = None
    if walker.forced is not None:
        before = _circumstances(scene, walker)
        answer = walker.forced(walker.agent)
        if walker.removed or walker.cell != before[0]:
            return
        push = None if answer is None else _checked_push(walker, as_cell(answer))
        if before != _circumstances(scene, walker):
            wish = consult_order(scene, walker)
    walker.wish, walker.pushed = push or wish, push is not None
    if walker.wish is None or not walker.speed:
        walker.rolling &= walker.wish is not None
        scene.queues.leave(walker)
        if walker.courtesy is not None and (guest := awaited(walker)):
            scene.queues.wait(walker, guest)
        return
    blocker = scene.holds.obstacle(walker, walker.wish)
    if blocker is None:
        set_out(scene, {walker: walker.wish})
    elif blocker.blocker is not walker or not trade_places(scene, [walker, blocker]):
        scene.queues.wait(walker, blocker)
        if blocker.idle and blocker.step is None and blocker.forced is None and not waits_for_prey(walker):
            walker.note("blocked")


def _circumstances(scene: Scene, walker: Walker) -> tuple[object, ...]:
    """What `forced` might change that bears on the next step."""
    return walker.cell, walker.order, walker.finder, scene.grid.revision


def _checked_push(walker: Walker, cell: Cell) -> Cell | None:
    """A push against a wall, or the edge of the map, is no push."""
    here = walker.cell
    if cell != here and not adjacent(here, cell) and (here, cell) not in walker.finder.grid.links:
        raise CellError(
            f"forced returned {cell} for the agent at {here}: it must return a neighbouring cell (not a direction), "
            "or None"
        )
    return cell if cell != here and can_be_pushed(walker.finder, here, cell) else None
