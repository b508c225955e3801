"""What a query takes, by each way of answering it.

Invariant: *effort* is counted and never timed, so each machine chooses alike. A unit is about a nanosecond.
"""

from gridstar._core.search.searcher import JUMPING, Searcher

STEP_EFFORT = 70  # for a node of A*
JUMP_EFFORT = 200
UNPACKING_EFFORT = 50  # for each step of the hierarchy's path


def node_effort(search: Searcher) -> int:
    return JUMP_EFFORT if search.expander == JUMPING else STEP_EFFORT


def unpacking_effort(steps: int) -> int:
    return UNPACKING_EFFORT * steps
