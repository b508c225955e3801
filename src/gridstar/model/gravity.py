"""The physics of a unit in a game that is seen from the side."""

import math
from collections.abc import Collection, Hashable
from dataclasses import dataclass, fields
from typing import Any, Final

from gridstar.model.errors import OptionError, shown
from gridstar.model.frame import Frame
from gridstar.model.numbers import as_real
from gridstar.model.saved import State, opened, refusing_damage, saved

# In cells. The work and the links at each foothold grow with all three.
HIGHEST_JUMP: Final = 32
LONGEST_JUMP: Final = 64
LONGEST_FLIGHT: Final = 256


@dataclass(frozen=True, kw_only=True)
class Gravity:
    """How a unit runs, climbs, jumps and falls, in world units and seconds, as the game's own physics has them.

    Args:
        pull: the acceleration downward.
        run: the top speed across, on the ground and in the air.
        jump: the top upward speed of a launch.
        max_fall: the furthest that a landing may lie below its take-off.
        ladders: the open tiles that it can climb.
        platforms: the open tiles that it can stand on, jump up through and drop through.
    """

    pull: float
    run: float
    jump: float = 0
    max_fall: float | None = None
    ladders: Collection[Any] = ()
    platforms: Collection[Any] = ()

    def __post_init__(self) -> None:
        vars(self).update(
            pull=_checked_measure(self.pull, "pull", may_be_zero=False),
            run=_checked_measure(self.run, "run", may_be_zero=False),
            jump=_checked_measure(self.jump, "jump", may_be_zero=True),
            max_fall=None if self.max_fall is None else _checked_measure(self.max_fall, "max_fall", may_be_zero=True),
            ladders=_checked_tiles(self.ladders, "ladders"),
            platforms=_checked_tiles(self.platforms, "platforms"),
        )

    def __getstate__(self) -> State:
        return saved(options={field.name: getattr(self, field.name) for field in fields(Gravity)})

    def __setstate__(self, state: State) -> None:
        state = opened(state, "Gravity")
        with refusing_damage("Gravity"):
            Gravity.__init__(self, **state["options"])


def deepest_fall(gravity: Gravity, frame: Frame) -> int:
    """In rows."""
    rows = math.inf if gravity.max_fall is None else gravity.max_fall / frame.tile_size[1] + 1e-9
    return int(min(rows, frame.height - 1))


def check_limits(gravity: Gravity, frame: Frame) -> None:
    width, height = frame.tile_size
    pull, run, jump = gravity.pull / height, gravity.run / width, gravity.jump / height
    units = f"pull, run and jump are in world units and seconds, and this grid's tile_size is {frame.tile_size}"
    if not (1e-9 <= pull <= 1e12 and 1e-9 <= run <= 1e12):
        raise OptionError(f"pull and run must each come to between 1e-9 and 1e12 cells: {units}")
    rise, length = jump * jump / (2 * pull), run * 2 * jump / pull
    if rise > HIGHEST_JUMP or length > LONGEST_JUMP:
        raise OptionError(
            f"this jump is {rise:.3g} cells high and {length:.3g} long, but the limit is {HIGHEST_JUMP} high and "
            f"{LONGEST_JUMP} long: {units}"
        )
    length = length / 2 + run * math.sqrt(2 * (rise + deepest_fall(gravity, frame)) / pull)
    if length > LONGEST_FLIGHT:
        raise OptionError(
            f"its deepest fall would carry this unit {length:.3g} cells across, but the limit is {LONGEST_FLIGHT}: "
            f"give a smaller max_fall ({units})"
        )


def _checked_measure(value: object, name: str, may_be_zero: bool) -> float:
    number = as_real(value)
    if number is None or not 0 <= number < math.inf or not (number or may_be_zero):
        raise OptionError(f"{name} is a finite number, {'0 or more' if may_be_zero else 'above 0'}, not {shown(value)}")
    return number


def _checked_tiles(tiles: Any, name: str) -> tuple[Hashable, ...]:
    try:
        if not isinstance(tiles, str):
            return tuple(dict.fromkeys(tiles))
    except TypeError:
        pass
    raise OptionError(f'{name} is a collection of tiles, such as ["H"], not {shown(tiles)}')
