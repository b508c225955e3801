"""What an agent is doing, as a crowd tells its user."""

from typing import NamedTuple

from gridstar.agents.agent import Agent
from gridstar.model.numbers import Cell


class Inspection(NamedTuple):
    """What `Crowd.inspect` returns."""

    order: str | None
    target: Cell | Agent | None
    waiting_for: Agent | None
