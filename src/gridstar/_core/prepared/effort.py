"""What a query takes, by each way of answering it.

Invariant: *effort* is counted and never timed, so each machine chooses alike. A unit is about a nanosecond.
"""

from gridstar._core.search.search import JUMPING, Search

STEP_EFFORT = 70  # for a node of A*
JUMP_EFFORT = 200
LANDMARK_EFFORT = 60  # more, for either
UNPACKING_EFFORT = 30  # for each step of the hierarchy's path


def node_effort(search: Search) -> int:
    effort = JUMP_EFFORT if search.expander == JUMPING else STEP_EFFORT
    return effort + LANDMARK_EFFORT if search.estimate.uses_landmarks else effort


def unpacking_effort(steps: int) -> int:
    return UNPACKING_EFFORT * steps
