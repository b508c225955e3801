"""How one kind of unit moves: a pathfinder's options, checked."""

import math
from collections.abc import Callable, Hashable, Mapping
from typing import Any, Literal, NamedTuple, Self, get_args

from gridstar.model.actions import Unit
from gridstar.model.errors import OptionError, shown
from gridstar.model.frame import Frame
from gridstar.model.gravity import Gravity, check_limits
from gridstar.model.grid import Grid, frame_of
from gridstar.model.limits import WALL, Footprint, checked_cost, checked_footprint
from gridstar.model.numbers import Cell, Pair, as_real, as_whole
from gridstar.model.palette import Legend, checked_legend, refuse_digits_as_numbers

CutCorners = Literal["never", "one", "always"]
CanStep = Callable[[Grid, Cell, Cell], object]
StepCost = Callable[[Grid, Cell, Cell], float]


class Rules(NamedTuple):
    moves: int
    cut_corners: CutCorners
    diagonal_cost: float
    legend: dict[Hashable, float] | None
    footprint: Footprint
    can_step: CanStep | None
    step_cost: StepCost | None
    links: dict[str, float] | None
    gravity: Gravity | None
    takes_links: bool = True

    @property
    def public_size(self) -> int | Footprint:
        """As users write it: one number for a square."""
        return self.footprint[0] if self.footprint[0] == self.footprint[1] else self.footprint

    def options(self) -> dict[str, Any]:
        """The keywords of `Pathfinder` that give these rules."""
        options = self._asdict() | {"size": self.public_size}
        del options["footprint"], options["takes_links"]
        return options

    def unit_on(self, frame: Frame) -> Unit:
        return Unit(frame, self.footprint, self.gravity is not None)

    def without_links(self) -> Self:
        return self._replace(takes_links=False)

    def link_factor(self, kind: str) -> float:
        """What this unit multiplies the cost of such a link by."""
        return WALL if not self.takes_links else self.links.get(kind, 1.0) if self.links else 1.0

    def refuse_gravity(self, query: str) -> None:
        if self.gravity is not None:
            raise OptionError(f"{query} does not work with gravity: ask a pathfinder that has none")

    @classmethod
    def checked(
        cls,
        grid: Grid,
        moves: int | None,
        cut_corners: CutCorners,
        diagonal_cost: float,
        legend: Legend | None,
        size: int | Pair,
        can_step: CanStep | None,
        step_cost: StepCost | None,
        links: Mapping[str, float] | None = None,
        gravity: Gravity | None = None,
    ) -> Self:
        is_hex = frame_of(grid).is_hex
        moves = (6 if is_hex else 4 if gravity else 8) if moves is None else moves
        if is_hex and as_whole(moves) != 6:
            raise OptionError(f"moves is 6 on hexes, not {shown(moves)}: leave it out")
        if not is_hex and as_whole(moves) not in (4, 8):
            advice = ': 6 needs hexes, such as a Grid with layout="odd-r"' if as_whole(moves) == 6 else ""
            raise OptionError(f"moves is 4 or 8, not {shown(moves)}{advice}")
        if not isinstance(cut_corners, str) or cut_corners not in get_args(CutCorners):
            raise OptionError(f'cut_corners is "never", "one" or "always", not {shown(cut_corners)}')
        if not 1 <= (as_real(diagonal_cost) or 0) <= 2:
            raise OptionError(f"diagonal_cost is a number from 1 to 2, not {shown(diagonal_cost)}")
        footprint = checked_footprint(size)
        if can_step is not None and not callable(can_step):
            raise OptionError(f"can_step is a function can_step(grid, a, b) -> bool, not {shown(can_step)}")
        if can_step is not None and cut_corners == "always":
            raise OptionError('can_step needs cut_corners="never" or "one": "always" would slip past it, through walls')
        if step_cost is not None and not callable(step_cost):
            raise OptionError(f"step_cost is a function step_cost(grid, a, b) -> amount, not {shown(step_cost)}")
        overrides = None if legend is None else checked_legend(legend, OptionError)
        factors = None if links is None else _checked_factors(links)
        rules = cls(
            int(moves), cut_corners, float(diagonal_cost), overrides, footprint, can_step, step_cost, factors, gravity
        )
        if gravity is not None:
            rules._check_gravity_against(grid, gravity)
        rules._check_shape_against(grid)
        _check_tiles_against(grid, overrides or {}, "legend")
        return rules

    def _check_gravity_against(self, grid: Grid, gravity: object) -> None:
        if not isinstance(gravity, Gravity):
            raise OptionError(f"gravity is a Gravity(pull=..., run=..., jump=...), not {shown(gravity)}")
        if grid.layout != "square" or grid.wrap:
            found = f"wrap={grid.wrap!r}" if grid.wrap else f"layout={grid.layout!r}"
            raise OptionError(f'gravity needs layout="square" and no wrap, but this grid has {found}')
        if self.moves != 4:
            raise OptionError(f"moves is 4 with gravity, not {self.moves}: leave it out")
        for name in "can_step", "step_cost":
            if getattr(self, name) is not None:
                raise OptionError(f"{name} does not work with gravity, as a jump would pass it by: use legend instead")
        check_limits(gravity, frame_of(grid))
        for name in "ladders", "platforms":
            tiles = dict.fromkeys(getattr(gravity, name), 1.0)
            _check_tiles_against(grid, tiles, name)
            costs = {WALL: WALL, **(grid.legend or {}), **(self.legend or {})}
            if solid := [tile for tile in tiles if costs.get(tile) == WALL]:
                raise OptionError(
                    f"{name} are open tiles, but {shown(solid[0])} is solid: give it a cost in the legend"
                )

    def _check_shape_against(self, grid: Grid) -> None:
        if self.moves == 6:
            for name, default in ("cut_corners", "never"), ("diagonal_cost", math.sqrt(2)), ("size", 1):
                if (value := self.options()[name]) != default:
                    raise OptionError(f"{name}={value!r} needs square cells, and these are hexes: leave it out")
        if (size := self.public_size) != 1 and grid.wrap:
            raise OptionError(f"size={size} needs a grid that does not wrap: with wrap={grid.wrap!r}, size is 1")


def _check_tiles_against(grid: Grid, tiles: Legend, name: str) -> None:
    """One unit may serve many levels, so a tile that this grid lacks is fine, unless it is plainly a slip."""
    if tiles and grid.legend is not None:
        refuse_digits_as_numbers(tiles, grid.legend, OptionError)
    elif tiles and all(as_real(tile) is None for tile in tiles):
        raise OptionError(
            f"{name} names the tiles {shown(list(tiles))}, but this grid's tiles are its costs: "
            "Grid.from_text and Grid.from_tiles make grids with named tiles"
        )


def _checked_factors(links: object) -> dict[str, float]:
    if not isinstance(links, Mapping) or not all(isinstance(kind, str) for kind in links):
        raise OptionError(f'links is a mapping from kinds to factors, such as {{"ladder": 2}}, not {shown(links)}')
    return {kind: checked_cost(factor, f"the factor for {kind!r} links", OptionError) for kind, factor in links.items()}
