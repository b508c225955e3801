"""What `update` returns."""

from typing import Any, Literal, NamedTuple

from gridstar.model.numbers import Cell

Kind = Literal["entered", "arrived", "caught", "blocked", "no_route", "trapped"]


class Event(NamedTuple):
    """Something that happened during `update` to an `Agent` or a `Mover`, and its `cell` at that moment."""

    kind: Kind
    agent: Any
    cell: Cell
