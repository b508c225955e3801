"""One agent's turn to choose, and the ways in which it can end."""

from dataclasses import dataclass, field
from typing import Final

from gridstar.agents.ground.strides import covered
from gridstar.agents.motion.booking import book, draft
from gridstar.agents.orders.guides import Guide, Way
from gridstar.agents.state.body import Body, State
from gridstar.agents.state.clock import RETRY
from gridstar.agents.state.lines import Line
from gridstar.agents.state.world import LIVES, World
from gridstar.agents.traffic.bearings import arrive, rest
from gridstar.agents.traffic.precedence import are_mates, may_move
from gridstar.agents.traffic.pushing import Move
from gridstar.model.numbers import Cell
from gridstar.realtime.allowance import PERIODS, WORK_PER_PERIOD

PATIENCE: Final = 1.0
"""The seconds that an agent waits before it reports "blocked", and between one look and the next."""

LONGEST_NAP: Final = 20.0


@dataclass(slots=True)
class Turn:
    world: World
    body: Body
    ahead: Cell | None  # the step that it would take if it were alone

    # Each rule leaves these for the next.
    guide: Guide = field(init=False)
    ways: list[Way] = field(init=False)
    blockers: list[Body] = field(init=False)  # those who hold them, the one on `ahead` first
    seniors: list[Body] = field(init=False)  # those whom it would have had to push, but who outrank it

    @property
    def is_impatient(self) -> bool:
        return self.world.agenda.now >= self.body.stands_since + PATIENCE - 1e-6

    @property
    def is_among_mates(self) -> bool:
        """Whether some of its own group, who have arrived, are in its way."""
        return any(each.task.is_idle and are_mates(self.body, each) for each in self.blockers)

    @property
    def must_not_search(self) -> bool:
        return self.world.agenda.now < self.body.searches_at - 1e-6

    @staticmethod
    def nap_after(work: int) -> float:
        """So that searching again and again takes a twentieth of the allowance, but for the longest searches."""
        return min(max(PATIENCE, 20 * work / (WORK_PER_PERIOD * PERIODS)), LONGEST_NAP)

    def carry_out(self, moves: list[Move]) -> bool:
        """Books a whole plan. Those who are pushed from their goals get the lives to come back."""
        world = self.world
        for body, _, end in moves:
            book(world, draft(world, body, end))
        for body in dict.fromkeys(move[0] for move in moves):
            lives = min(self.body.lives - 1, 1 if are_mates(body, self.body) else LIVES)  # a group does not jostle
            if body.is_fulfilled and body.lives < lives:
                body.rank, body.lives, body.is_doubtful = body.rank if body.lives else world.ticket(), lives, False
            world.wake(body)
        return True

    def wait(self) -> bool:
        """Until a cell that it wants changes hands, or a senior moves."""
        world, body = self.world, self.body
        self._enter(State.WAITING)
        if self.is_impatient or any(each.task.is_idle and not may_move(body, each) for each in self.blockers[:1]):
            self.report_blocked()
        retry = (world.agenda.now if self.is_impatient else body.stands_since) + PATIENCE
        body.alarms.set(RETRY, min(retry, body.searches_at) if self.must_not_search else retry)
        return True

    def wait_in(self, line: Line) -> bool:
        self._enter(State.PLANNING)
        self.world.lines.join(line, self.body)
        return True

    def give_up(self, nap: float = PATIENCE, *, is_roused: bool = False) -> bool:
        """It takes the last rank, so that others can get past it. Nothing rouses it before its nap is over.

        One for whom its own group has left no room arrives where it is.
        """
        world, body = self.world, self.body
        if (
            body.task.site
            and not body.task.is_idle
            and (self.is_among_mates or body.task.is_home(body.spot, body.footprint))
        ):
            return self.arrive_here()
        body.lives, body.is_doubtful, body.searches_at = 0, True, world.agenda.now + nap
        if not (body.is_fulfilled or is_roused):
            world.sleepers[body] = None
        world.notify_of(body)
        return self.sleep()

    def sleep(self) -> bool:
        world, body = self.world, self.body
        self._enter(State.ASLEEP)
        self.report_blocked()
        if not (body.is_fulfilled or body in world.sleepers):
            body.alarms.set(RETRY, max(world.agenda.now, body.searches_at))
        return True

    def arrive_here(self) -> bool:
        arrive(self.world, self.body, not self.body.task.is_idle)
        rest(self.world, self.body)
        return True

    def report_blocked(self) -> None:
        if (self.body.forced_to or not self.body.task.is_idle) and self.body.target not in self.blockers[:1]:
            self.world.note(self.body, "blocked")

    def _enter(self, state: State) -> None:
        footprint = self.body.footprint
        watched = [part for _, end, _ in self.ways for part in covered(end, footprint)]
        watched += [senior.spot for senior in self.seniors]
        self.world.enter(self.body, state, next(iter(self.blockers), None), tuple(dict.fromkeys(watched)))
