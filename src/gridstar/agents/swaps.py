"""Agents that wait for each other, and get past by all stepping at once."""

from gridstar.agents.agenda import DECIDE
from gridstar.agents.motion import set_out
from gridstar.agents.scene import Scene
from gridstar.agents.walker import Walker


def may_swap(a: Walker, b: Walker) -> bool:
    return a.size == b.size == 1 and a.gives_way and b.gives_way and a.target is not b and b.target is not a


def trade_places(scene: Scene, ring: list[Walker]) -> bool:
    """Has each walker step to the cell of the next, and the last to that of the first, if all of them want to."""
    moves = {}
    for walker, following in zip(ring, [*ring[1:], ring[0]], strict=True):
        # One that is about to think again may no longer want what it wanted.
        if walker.wish != following.cell or walker.alarms[DECIDE] or not may_swap(walker, following):
            return False
        if following.cell not in walker.finder.neighbors(walker.cell):
            return False
        moves[walker] = following.cell
    set_out(scene, moves)
    return True


def ring_of(walker: Walker) -> list[Walker] | None:
    """The gridlock that the walker is part of: each waits for the next, and the last for it."""
    ring = {walker: None}
    blocker = walker.blocker
    while blocker is not None and blocker not in ring:
        ring[blocker] = None
        blocker = blocker.blocker
    return list(ring) if blocker is walker else None


def queue_behind(walker: Walker) -> dict[Walker, None]:
    """The walker and then, nearest first, all who wait behind it and would swap with it if it turned round."""
    queue = [walker]
    for member in queue:  # each waits for only one other, so only the first can come up twice
        queue += [other for other in member.waiters if other is not walker and may_swap(walker, other)]
    return dict.fromkeys(queue)
