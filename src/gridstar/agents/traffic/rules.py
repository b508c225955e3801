"""The traffic rules. An agent that stands at a centre, and has no step booked, follows the first that applies.

They keep two promises. Nobody is left waiting who could get through, since the last rule searches all that the others
leave. And all come to rest, since each rule brings the agent nearer, and sets back only those of a later rank.
"""

import math
from collections.abc import Callable
from typing import Final

from gridstar.agents.ground.strides import SMALL
from gridstar.agents.motion.booking import book_swap, draft, duration_of, new_step, timed
from gridstar.agents.motion.steps import set_out, try_to_begin, walk_freely
from gridstar.agents.orders.guides import NEARER
from gridstar.agents.orders.order import Stay
from gridstar.agents.state.body import Body, BookedStep
from gridstar.agents.state.lines import TURN
from gridstar.agents.state.world import World
from gridstar.agents.traffic.bearings import guide_of, take_bearings
from gridstar.agents.traffic.detours import LOOK
from gridstar.agents.traffic.going_round import barrier_on, go_round, overtake
from gridstar.agents.traffic.precedence import (
    is_ahead_on_same_errand,
    may_move,
    outranks,
    queues_behind,
)
from gridstar.agents.traffic.pushing import Pusher, Sketch
from gridstar.agents.traffic.site import walk_on
from gridstar.agents.traffic.turn import Turn
from gridstar.agents.traffic.untangling import exchange, untangle
from gridstar.model.numbers import Cell

SLIGHT_DELAY: Final = 0.3
"""For less than this share of a step's time, no other step is looked at."""

PUSH_LOOKS: Final = 40
"""The most cells that one push looks at. Whatever needs more is left to `untangle`."""


def obey_force(turn: Turn) -> bool:
    """Fall, or take the step that `forced` asks for, as soon as there is room."""
    world, body, ground = turn.world, turn.body, turn.body.ground
    if body.forced_to and not ground.allows_forced(body.spot, body.forced_to):  # the map has changed since it asked
        body.forced_to = None
    if not (body.forced_to or ground.has_gravity):
        return False
    (x, y), foothold = body.spot, ground.foothold(body.spot)
    down = 1 if foothold[1] > y else -1
    ends = [body.forced_to] if body.forced_to else [(x, row) for row in range(foothold[1], y, -down)]
    for end in ends:  # one that falls stops short above another
        if not (blockers := world.board.obstacles(body, end)):
            step = new_step(body, body.spot, end, None if body.forced_to else ground.fall(body.spot, end))
            step.is_forced = True
            if not body.forced_to and body.task == Stay(body.spot):
                world.assign(body, Stay(end))
            set_out(world, timed(world, step))
            return True
    if ends:
        turn.ways, turn.blockers, turn.seniors = [(0, end, 0) for end in ends], blockers, []
    return bool(ends) and turn.wait()


def stay(turn: Turn) -> bool:
    """Stay at the goal, and with no route. In a group with big units, it first walks on to the far side of the site."""
    return turn.ahead is None or (bool(turn.body.task.site) and walk_on(turn))


def step_nearer(turn: Turn) -> bool:
    """Step to a free cell that is nearer. Counting the wait for those who are leaving it is what overtakes."""
    world, body, ahead, board = turn.world, turn.body, turn.ahead, turn.world.board
    assert ahead is not None
    blockers = board.obstacles(body, ahead)
    straight = None if blockers else draft(world, body, ahead)
    if straight is not None and _delay(world, straight) < SLIGHT_DELAY:
        set_out(world, straight)
        return True
    turn.guide = body.detour or body.guide  # type: ignore[assignment]
    turn.ways, turn.seniors, best, least = turn.guide.nearer(body.spot), [], None, math.inf
    for total, end, cost in turn.ways:
        if total >= least:
            break
        if others := board.obstacles(body, end):
            blockers += others
            continue
        step = straight if straight and end == ahead else draft(world, body, end)
        if (total := total + _delay(world, step) * cost) < least:
            best, least = step, total
    turn.blockers = list(dict.fromkeys(blockers))
    if best is not None and not overtake(turn, best):
        set_out(world, best)
    return best is not None or _waits_for_allowance(turn)


def _waits_for_allowance(turn: Turn) -> bool:
    """The rules from here on are paid for. A steered agent is the player, whom nothing may keep waiting."""
    lines = turn.world.lines
    if not (lines.may_think() or turn.body.task.is_steered):
        return turn.wait_in(lines.thinkers)
    lines.traffic.spend(TURN * (3 + len(turn.blockers)))
    return False


def swap(turn: Turn) -> bool:
    """Change places with a neighbour, if that brings both nearer. Without swaps, idlers do so at a fork."""
    world, body = turn.world, turn.body
    if body.footprint != SMALL or body.task.is_steered or not (world.swaps or (body.task.is_idle and body.lives)):
        return False
    for _, end, _ in turn.ways:
        other = world.board.holders.get(end)
        if other is not None and other.footprint == SMALL and may_move(body, other) and _would_swap(other, body):
            if world.swaps:
                book_swap(world, body, other)
                world.wake(other)
                try_to_begin(world, body)
                return True
            if not outranks(other, body):
                return exchange(turn, other)
    return False


def push(turn: Turn) -> bool:
    """Push aside those of a later rank, and idlers that yield. One ahead on the same errand gets the better rank."""
    body, board, guide = turn.body, turn.world.board, turn.guide
    for other in turn.blockers:
        if other.lives and body.lives and body.rank < other.rank and is_ahead_on_same_errand(other, body):
            body.rank, other.rank = other.rank, body.rank
            body.lives -= body.is_fulfilled  # or those who come back to one cell could take turns for ever
            turn.world.wake(other)
    if not body.lives or body.is_doubtful or (body.is_fulfilled and barrier_on(turn, guide.lane(body.spot, LOOK))):
        return False

    verdicts: dict[Body, bool] = {}  # a chain comes upon the same agent from several sides

    def may_push(other: Body) -> bool:
        if other not in verdicts:
            is_movable = may_move(body, other)
            if is_senior := is_movable and outranks(other, body):
                turn.seniors.append(other)
            verdicts[other] = is_movable and not (is_senior or queues_behind(body, other))
        return verdicts[other]

    def hinders(start: Cell, end: Cell) -> bool:
        return guide.cost(end) < guide.cost(start)

    pusher = Pusher(may_push, lambda cell: cell not in board.stalled, _harm, hinders, {body}, PUSH_LOOKS)
    sketch, best, least = Sketch(board.holders), None, math.inf
    for total, end, cost in sorted(turn.ways, key=lambda way: way[1] != turn.ahead):  # the looks may last for only one
        if total < least and pusher.step(sketch, body, end):
            moves = sketch.undo()
            if (total := total + math.fsum(_harm(*move) for move in moves[:-1]) * cost) < least:
                best, least = moves, total
    turn.world.lines.traffic.spend(700 * (PUSH_LOOKS - pusher.looks) + TURN * len(best or ()))
    return best is not None and turn.carry_out(best)


def wait(turn: Turn) -> bool:
    """Wait for a senior, for a queue, or for one that is on the move. One who has given up sleeps on."""
    body = turn.body
    if not body.lives:
        return turn.sleep()
    if turn.seniors or body.task.is_steered or turn.must_not_search:
        return turn.wait()
    for other in turn.blockers:
        is_passing = other.is_moving and not may_move(body, other)
        if is_passing or (queues_behind(body, other) and not turn.is_impatient):
            return turn.wait()
    return False


RULES: Final[tuple[Callable[[Turn], bool], ...]] = obey_force, stay, step_nearer, swap, push, wait, go_round, untangle


def think(world: World, body: Body) -> None:
    if body.booked:
        try_to_begin(world, body)
    elif body.step is None and (body.landed_at == world.agenda.now or _pays_to_look(world, body)):
        decide(world, body, take_bearings(world, body))


def decide(world: World, body: Body, ahead: Cell | None) -> None:
    # With nobody near, and nothing that the first two rules heed, the third has a shortcut.
    if not body.speed or (ahead and not (body.forced_to or body.task.site) and walk_freely(world, body, ahead)):
        return
    turn = Turn(world, body, ahead)
    for rule in RULES:
        if rule(turn):
            return


def _pays_to_look(world: World, body: Body) -> bool:
    """For one who has been woken. A whole queue may be, at one instant."""
    if not (world.lines.may_think() or body.task.is_steered):
        world.line_up(body)
        return False
    world.lines.traffic.spend(TURN)
    return True


def _delay(world: World, step: BookedStep) -> float:
    """How much later it would land than on an empty map, as a share of its own time."""
    return (step.until - world.agenda.now) / duration_of(step) - 1 if step.leaders else 0.0


def _would_swap(other: Body, body: Body) -> bool:
    if other.target is not body:
        guide = guide_of(other)
        if guide is None or guide.cost(body.spot) >= guide.cost(other.spot) * NEARER:
            return False
    if body.spot not in other.ground.moves(other.spot):
        return False
    passages = body.ground.passage(body.spot, other.spot), other.ground.passage(other.spot, body.spot)
    return not any(isinstance(each, tuple) for each in passages)  # a flight cannot keep another's pace


def _harm(body: Body, start: Cell, end: Cell) -> float:
    """From 0.2 for a step that it wants anyway, to 1.8 for one straight back. Who has arrived stays on its site."""
    task = body.task
    if task.site and task.is_home(start, body.footprint):
        return 1 if task.is_home(end, body.footprint) else math.inf if task.is_idle else 4
    guide = guide_of(body)
    if guide is None or (here := guide.cost(start)) == math.inf:
        return 1.8
    return 1 + 0.8 * max(-1, min((guide.cost(end) - here) / body.ground.moves(start)[end], 1))
