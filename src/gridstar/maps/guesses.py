"""What `load` takes for walls when nobody has said, and the refusal of a guess that gives nonsense."""

import re
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from itertools import takewhile
from typing import Literal

from gridstar.maps.options import ChoiceNeeded, listed
from gridstar.model.limits import WALL
from gridstar.model.palette import Legend

Outcome = Literal["solid", "open"]

IDLE_LEGEND = "no key of the legend names anything in the file: mend legend=, or leave it out"

_NOUNS = ("blocker", "collider", "collision", "obstacle", "wall")
_WALL_NAMES = frozenset({*_NOUNS, *(f"{noun}s" for noun in _NOUNS), "blocked", "solid"})
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


def is_wall_name(name: str) -> bool:
    return name.strip().lower() in _WALL_NAMES


def has_wall_word(name: str) -> bool:
    """As "north_wall", "Wall2" and "stoneWall" have, and "wallet" has not."""
    return any(map(is_wall_name, _WORD.findall(name)))


def uniform_outcome(rows: Iterable[Iterable[Hashable]], cost: Callable[[Hashable], float | None]) -> Outcome | None:
    """None if there are both solid and open cells, which the first rows of most maps show."""
    tiles, solid = set[Hashable](), set[bool]()
    for row in rows:
        new = set(row) - tiles
        tiles |= new
        solid.update(tile == WALL or cost(tile) == WALL for tile in new)
        if len(solid) > 1:
            return None
    return "solid" if True in solid else "open"


def nonsense(outcome: Outcome, cause: str, holdings: str) -> ChoiceNeeded:
    """`cause` ends in advice."""
    return ChoiceNeeded(f"every cell would be {outcome}, since {cause}. The file holds {holdings}")


def refuse_if_varied(outcome: Outcome, cause: str, things: Mapping[str, Collection[Hashable]], has_gaps: bool) -> None:
    """For a file of layers, with the different things on each. A map that is all of one thing may well be uniform."""
    if has_gaps + sum(map(len, things.values())) > 1:
        raise nonsense(outcome, cause, "; ".join(f"{listed(found)} on {place}" for place, found in things.items()))


def refuse_idle_legend(
    rows: Sequence[Iterable[Hashable]], legend: Legend, usual: Legend, default: float | None
) -> None:
    """For a file of plain rows, in which `usual` has the costs that the format gives."""
    if not legend:
        return
    keys = set(legend)
    outcome = uniform_outcome(takewhile(keys.isdisjoint, rows), lambda tile: usual.get(tile, default))
    if outcome and all(map(keys.isdisjoint, rows)) and len(tiles := set[Hashable]().union(*rows)) > 1:
        raise nonsense(outcome, IDLE_LEGEND, listed(sorted(tiles, key=repr)))
