"""A crowd's units of time, and its kinds of alarm. The agenda that rings them is `_core/walking/agenda.py`."""

from typing import Final

from gridstar.realtime.allowance import PERIODS

TICKS: Final = 9 * 7 * 11 * 13 * 10**5
"""In a second. The usual frames and steps take a whole number of them."""

PERIOD: Final = TICKS // PERIODS
LAST_SECOND: Final = 2**32
NEVER: Final = 1e200

# Alarms that are due at one tick ring in this order, so everyone lands before anyone chooses a new step.
CATCH: Final = 0  # it may touch the agent that it chases
LAND: Final = 1
RETRY: Final = 2  # it has waited or slept for long enough
SERVE: Final = 3  # there is allowance for those in line
ASK: Final = 4  # it asks `forced`
THINK: Final = 5  # its key is the agent's rank
