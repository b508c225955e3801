"""What a crowd reports."""

from typing import TYPE_CHECKING, Literal, NamedTuple

from gridstar.model.numbers import Cell

if TYPE_CHECKING:
    from gridstar.agents.agent import Agent

Kind = Literal["entered", "arrived", "caught", "blocked", "no_route", "trapped"]


class Event(NamedTuple):
    """Something that happened to `agent` during `Crowd.update`, and the agent's `cell` at that moment."""

    kind: Kind
    agent: "Agent"
    cell: Cell
