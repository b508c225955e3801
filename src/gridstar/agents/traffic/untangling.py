"""Sets puzzles for the jams that no cheaper rule clears, and solves them as fast as the allowance lets it.

Only one search goes on over several periods, and that is the senior's, so it surely comes to an end.

The first window lies close round the agent's way. While no senior is in it, each failure doubles it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Final

from gridstar.agents.ground.strides import SMALL, covered
from gridstar.agents.orders.guides import Trail
from gridstar.agents.state.body import Body, State
from gridstar.agents.traffic.detours import LOOK
from gridstar.agents.traffic.precedence import may_move, outranks, queues_behind
from gridstar.agents.traffic.pushing import Move, Sketch
from gridstar.agents.traffic.puzzle import Exchange, Puzzle
from gridstar.agents.traffic.turn import Turn
from gridstar.model.numbers import Cell
from gridstar.realtime.allowance import PERIODS, WORK_PER_PERIOD

MOST_STATES: Final = 2000
MOST_CELLS: Final = 600
MOST_WORK: Final = 10 * PERIODS * WORK_PER_PERIOD
"""The limits of one untangling. Past any, the agent gives up. The last is ten seconds' allowance."""

FIRST_TRIES: Final = 100
"""The states for a window that can still grow. More room often helps sooner than a longer search."""

LEAST_SLICE: Final = 10_000
"""The work that a search gets however little of the allowance is left."""


@dataclass(slots=True)
class Untangling:
    body: Body
    partner: Body | None  # for an exchange
    radius: int = 0  # of the present window
    window: set[Cell] = field(default_factory=set)
    is_widest: bool = False
    is_outdated: bool = False  # something has happened since it began that may have loosened the jam
    seniors: list[Body] = field(default_factory=list)
    work: int = 0
    states: int = 0
    plan: list[Move] = field(default_factory=list)
    slices: Iterator[int] = field(default_factory=lambda: iter(()))  # once it is used up, `states` and `plan` are set

    def run(self, puzzle: Puzzle) -> Iterator[int]:
        left = MOST_WORK - self.work
        for work in puzzle.solve(MOST_STATES - self.states if self.is_widest else FIRST_TRIES):
            yield work
            if (left := left - work) <= 0:
                break
        self.states, self.plan = self.states + puzzle.states, puzzle.plan


def untangle(turn: Turn) -> bool:
    """Search for steps, by the agent and those whom it may push, that bring it well nearer. With none, give up."""
    job = _job(turn, None)
    if _work_on(turn, job):
        return True
    if job.seniors:
        turn.seniors = job.seniors
        return _try_later(turn)
    return turn.give_up(turn.nap_after(job.work), is_roused=job.is_outdated)


def exchange(turn: Turn, partner: Body) -> bool:
    under_way = turn.world.untangling
    has_failed = under_way is not None and under_way.body is turn.body and under_way.partner is None
    if has_failed or turn.must_not_search:
        return False
    return _work_on(turn, _job(turn, partner))


def _job(turn: Turn, partner: Body | None) -> Untangling:
    job: Untangling | None = turn.world.untangling
    if job is not None and (job.body is turn.body or job.body.state is not State.PLANNING):
        turn.world.untangling = None
        if (job.body, job.partner) == (turn.body, partner) and turn.body.state is State.PLANNING:
            return job
    return Untangling(turn.body, partner)


def _work_on(turn: Turn, job: Untangling) -> bool:
    """False if it has failed."""
    world, pause = turn.world, job.work + LEAST_SLICE
    if not job.radius and not world.lines.may_search():
        return turn.wait_in(world.lines.searchers)
    while True:
        for work in job.slices:
            job.work += work
            world.lines.searching.spend(work)
            if job.work >= pause and not world.lines.may_search():
                if world.untangling is not None and world.untangling.body.rank < turn.body.rank:
                    return _try_later(turn)
                world.untangling = job
                return turn.wait_in(world.lines.searchers)
        if job.plan:
            return _carry_out(turn, job.plan) if _still_serves(turn, job.plan) else _try_later(turn)
        if job.seniors or job.is_widest or job.work >= MOST_WORK:
            return False
        _widen(turn, job)


def _carry_out(turn: Turn, plan: list[Move]) -> bool:
    """A plan may end anywhere on the body's site. It then arrives there, or its guide could lead it back to the jam."""
    body, ground = turn.body, turn.body.ground
    turn.carry_out(plan)
    body.is_doubtful = False
    if body.task.site and body.task.is_home(body.spot, body.footprint):
        body.detour, body.barrier = Trail(ground, body.task.aim(), ground.log.revision, False, [body.spot], 1), None
    return True


def _try_later(turn: Turn) -> bool:
    body = turn.body
    body.searches_at = turn.world.agenda.now + min(2 * body.ground.strides.straight / body.speed, 4)
    return turn.wait()


def _widen(turn: Turn, job: Untangling) -> None:
    """Sets the next puzzle."""
    world, body = turn.world, turn.body
    lane = [job.partner.spot] if job.partner else turn.guide.lane(body.spot, 4 * LOOK) or [body.spot]
    job.radius = 2 * (job.radius or max(body.footprint))
    window, job.is_widest = _window(body, [body.spot, *lane[:LOOK]], job.radius)
    world.lines.searching.spend((150 if body.footprint == SMALL else 300) * len(window))
    job.window, job.seniors, pieces, floor = window, [], [], window - world.board.stalled.keys()
    for other in sorted(
        {world.board.holders[cell] for cell in window & world.board.holders.keys()}, key=lambda each: each.serial
    ):
        cells, is_movable = covered(other.spot, other.footprint), may_move(body, other)
        is_waking = not (other.lives or other.is_fulfilled or other in world.sleepers)
        goes_first = outranks(other, body) or (is_waking and queues_behind(body, other))
        if other is not body and (goes_first if is_movable else other.is_moving):
            job.seniors.append(other)
        elif other is body or (is_movable and floor.issuperset(cells)):
            pieces.append(other)
            floor.update(cells)
            continue
        floor.difference_update(cells)
    if job.partner is not None:
        job.slices = job.run(Exchange(body, job.partner, pieces, floor))
    else:
        job.slices = job.run(Puzzle(body, pieces, floor, lane, _targets(turn, lane, floor)))


def _window(body: Body, cells: list[Cell], radius: int) -> tuple[set[Cell], bool]:
    """The floor round these cells, and whether it can grow no more."""
    ring = list(dict.fromkeys(part for cell in cells for part in covered(cell, body.footprint)))
    window = set(ring)
    for _ in range(radius):
        ring = [
            side
            for side in dict.fromkeys(side for cell in ring for side in body.ground.floor_beside(cell))
            if side not in window
        ]
        window.update(ring[: max(MOST_CELLS - len(window), 0)])
        if len(window) >= MOST_CELLS or not ring:
            return window, True
    return window, False


def _targets(turn: Turn, lane: list[Cell], floor: set[Cell]) -> set[Cell]:
    """The cells that are at least LOOK steps nearer, or at the goal. For a member of a group, any on the site do."""
    body, guide, goal = turn.body, turn.guide, turn.body.task.goal()
    beyond = lane[min(LOOK, len(lane)) - 1 :]
    cost = min(guide.cost(beyond[0]), guide.cost(body.spot) * (1 - 1e-6)) * (1 + 1e-9)
    targets = {
        *beyond,
        *(cell for cell in floor if guide.cost(cell) <= cost),
        *(goal.cells if goal.within is None else ()),
    }
    if body.task.site and not body.task.is_home(body.spot, body.footprint):
        targets.update(cell for cell in floor if body.task.is_home(cell, body.footprint))
    return targets - {body.spot}


def _still_serves(turn: Turn, plan: list[Move]) -> bool:
    """Whether the plan can be booked, now that others may have moved."""
    board, body = turn.world.board, turn.body
    sketch = Sketch(board.holders)
    for each, start, end in plan:
        if each.removed or (each is not body and (not may_move(body, each) or outranks(each, body))):
            break
        if sketch.spot(each) != start or end not in each.ground.moves(start) or board.obstacles(each, end):
            break
        sketch.move(each, end)
    return len(sketch.undo()) == len(plan)
