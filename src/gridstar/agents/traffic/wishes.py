"""Where an agent would step if it were alone."""

from gridstar.agents.orders.pursuit import Flee
from gridstar.agents.orders.route import Route
from gridstar.agents.state.agenda import ASK, DECIDE, REVIEW
from gridstar.agents.state.walker import Walker
from gridstar.agents.state.world import World
from gridstar.model.errors import CellError
from gridstar.model.numbers import Cell, as_cell


def think(world: World, walker: Walker) -> None:
    """Lines up the walker's turn. All who are woken at one time have their wishes before the first of them steps."""
    review(world, walker)
    line_up(world, walker)


def line_up(world: World, walker: Walker) -> None:
    if walker.forced is not None:
        world.agenda.queue(walker, ASK)
    world.agenda.queue(walker, DECIDE, walker.rank[0])


def review(world: World, walker: Walker) -> None:
    """Brings `wish` up to date, and reports what there is to report."""
    task, wish, revision = walker.task, None, world.log.revision
    if (walker.fits_at == revision or not is_trapped(world, walker)) and task is not None:
        if walker.detour is not None:
            wish = _follow_detour(world, walker, walker.detour)
        if wish is None:
            wish = task.next_cell(walker, world.occupancy)
        if task.finished:
            fall_idle(world, walker)
        elif "arrived" in walker.episodes:
            walker.priority.restart(world.agenda.now)
    walker.wish, walker.reviewed_at = wish, revision


def fall_idle(world: World, walker: Walker) -> None:
    walker.task = walker.wish = walker.detour = None
    world.waiting.leave(walker)
    world.waiting.wake_waiters(walker)
    world.waiting.stir()


def is_trapped(world: World, walker: Walker) -> bool:
    revision = world.log.revision
    trapped = walker.fits_at != revision and not walker.ground.fits(walker.cell)
    walker.note("trapped", trapped)
    if not trapped:
        walker.fits_at = revision
    return trapped


def ask_forced(world: World, walker: Walker) -> None:
    """It runs on every frame, so it must change nothing unless the answer is new."""
    cell = walker.cell
    answer = walker.forced and walker.forced(walker.agent)
    if walker.removed or walker.cell != cell:
        return
    shove = None if answer is None else _checked_shove(walker, as_cell(answer))
    if shove != walker.shove or walker.alarms[REVIEW]:
        walker.shove, walker.alarms[REVIEW] = shove, 0  # or a callback that gives orders would be asked for ever
        review(world, walker)
        world.agenda.queue(walker, DECIDE, walker.rank[0])


def _checked_shove(walker: Walker, cell: Cell) -> Cell | None:
    """One against a wall, or the edge of the map, is none."""
    here, ground = walker.cell, walker.ground
    cell = ground.frame.wrapped(cell)
    if ground.frame.steps_between(here, cell, diagonals=True) > 1 and (here, cell) not in ground.grid.links:
        raise CellError(
            f"forced returned {cell} for the agent at {here}: it must return a neighbouring cell (not a direction), "
            "or None"
        )
    return cell if cell != here and ground.allows_forced(here, cell) else None


def _follow_detour(world: World, walker: Walker, detour: Route) -> Cell | None:
    """The detour's next cell. At its end, or when it no longer serves, the detour is dropped."""
    if detour.is_swerve and detour.revision != world.log.revision:
        detour.take_in_edits(walker.ground)  # before it moves on, as a saved one has
    on_it = detour.locate(walker.ground, walker.cell) and detour.index + 1 < len(detour.path)  # not pushed past its end
    if on_it and _still_serves(world, walker, detour):
        return detour.lane(walker.cell, 1)[0]
    walker.detour = None
    return None


def _still_serves(world: World, walker: Walker, detour: Route) -> bool:
    """A detour outlives edits and its target's steps, or the walker would turn back into the jam after each."""
    task, revision, spot = walker.task, world.log.revision, walker.target_cell
    if detour.crossed or (revision, spot) == (detour.revision, detour.spot):
        return not detour.crossed
    if task is None or (type(task) is Flee and spot != detour.spot):
        return False
    if revision != detour.revision:
        if not walker.finder.is_valid(detour.ahead(walker.ground, walker.cell)):
            return False
        detour.first = detour.index
    detour.revision, detour.spot = revision, spot
    usual = task.ahead(walker)[: 2 * len(detour.path)]
    obstacles = (other for cell in usual for other in world.occupancy.obstacles(walker, cell))
    return any(other is not walker.target and (other.step is None or other.speed < walker.speed) for other in obstacles)
