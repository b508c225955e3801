"""Who may push whom."""

from collections.abc import Collection

from gridstar.agents.ground.strides import covered
from gridstar.agents.state.body import Body, State
from gridstar.model.numbers import Cell


def may_move(body: Body, other: Body) -> bool:
    """Whether this body could ever push the other, whatever their ranks. If not, the other is a *barrier* to it."""
    task = other.task
    if task.is_steered or other.is_frozen or other.forced_to or other.state is State.TRAPPED or body.target is other:
        return False
    if other.ground.has_gravity and other.ground.foothold(other.spot) != other.spot:  # it can only fall
        return False
    if other.target is body:
        return task.makes_way
    if task.is_idle:
        return are_mates(body, other) or (other.yields and not _has_taken_home(other, body))
    # Of those who pursue one target, the first to find a place keeps it.
    return not (body.task.is_steered or (task.pursues and other.state is State.RESTING and task == body.task))


def are_mates(body: Body, other: Body) -> bool:
    """Whether they were sent to the same cell."""
    return bool(body.task.site) and body.task.site is other.task.site


def outranks(other: Body, body: Body) -> bool:
    """The older order goes first. So each push sets back only those of a later rank, and the first always gets on."""
    return other.lives > 0 and other.rank < body.rank and other.target is not body


def is_ahead_on_same_errand(other: Body, body: Body) -> bool:
    """Then it gets the better of their ranks, so that a throng at a gate goes through from the front."""
    task, ours, theirs = body.task, body.guide, other.guide
    if other.task != task or other.task.aim() != task.aim() or task.is_idle or body.detour or other.detour:
        return False
    return bool(ours and theirs and theirs.locate(other.spot) and theirs.cost(other.spot) < ours.cost(body.spot))


def queues_behind(body: Body, other: Body) -> bool:
    """Whether the other is further on, and a unit of the same kind. Then pushing it would only be jostling."""
    return other.ground is body.ground and is_ahead_on_same_errand(other, body)


def pushed_moves(body: Body, cell: Cell) -> Collection[Cell]:
    """Nobody is pushed off a ledge, or into a cell that it would dig."""
    moves = body.ground.two_way_moves(cell)
    return moves if body.on_enter is None else [end for end in moves if not body.ground.is_solid_by_grid(end)]


def _has_taken_home(other: Body, body: Body) -> bool:
    """Of two idlers with one home, the one that is there keeps it."""
    if not (body.task.is_idle and other.task.is_home(other.spot, other.footprint)):
        return False
    return not set(covered(body.task.aim(), body.footprint)).isdisjoint(covered(other.spot, other.footprint))
