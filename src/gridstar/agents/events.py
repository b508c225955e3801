"""What a crowd tells its user."""

from typing import NamedTuple

from gridstar.agents.agent import Agent
from gridstar.model.numbers import Cell
from gridstar.realtime.events import Event as Event


class Inspection(NamedTuple):
    """What `Crowd.inspect` returns."""

    order: str | None
    target: Cell | Agent | None
    waiting_for: Agent | None
