"""The map as each kind of mover sees it.

A swarm plans with pathfinders of its own, which have the rules of its users'. Nobody else queries or prepares those, so
their tables stand still during a tick, and no route depends on what the user's pathfinder has been through.
"""

from dataclasses import dataclass
from typing import Any

from gridstar._core import kernels
from gridstar.model.grid import Grid
from gridstar.model.limits import WALL
from gridstar.model.numbers import Cell
from gridstar.queries.pathfinder import Pathfinder
from gridstar.queries.rules import CanStep, StepCost

Options = dict[str, Any]


def options_of(finder: Pathfinder) -> Options:
    return finder._tables.rules.options()


def footprint_of(finder: Pathfinder) -> Cell:
    return finder._tables.rules.footprint


class Terrain:
    def __init__(self, grid: Grid, options: Options, walls: kernels.Walls, number: int) -> None:
        self.options, self.users = options, 0
        changes: Options = {"cut_corners": "never"}  # a disc has to go round each corner
        if options["step_cost"]:
            changes["can_step"] = _Unless(options["can_step"], options["step_cost"])
        self.finder = Pathfinder(grid, **options | changes)
        self.tables = tables = self.finder._tables
        self.revision = grid.revision
        tables.open()
        self.kernel = kernels.Terrain(walls, number, tables.builder.graph, *footprint_of(self.finder))
        self.kernel.read(tables.nodes.numbering.box(0, 0, grid.width, grid.height))

    def catch_up(self) -> None:
        tables = self.tables
        with tables.lock:
            tables.open()
            builder = tables.builder
            for box in builder.affected_by(builder.boxes_to_redo(self.revision)):
                self.kernel.read(box.grown(2, 2))
            self.revision = tables.revision


@dataclass(frozen=True)
class _Unless:
    """A `can_step` that also forbids what `step_cost` does, so that no diagonal slips past two forbidden steps."""

    can_step: CanStep | None
    step_cost: StepCost

    def __call__(self, grid: Grid, a: Cell, b: Cell) -> object:
        return (self.can_step is None or self.can_step(grid, a, b)) and self.step_cost(grid, a, b) != WALL


class Terrains:
    """Pathfinders with equal rules share one. One that nobody uses is kept until another needs its place."""

    def __init__(self, grid: Grid, walls: kernels.Walls) -> None:
        self._grid, self._walls = grid, walls
        self.all: list[Terrain] = []

    def matching(self, options: Options) -> Terrain:
        for terrain in self.all:
            if terrain.options == options:
                if terrain.revision != self._grid.revision:
                    terrain.catch_up()
                return terrain
        number = next((number for number, each in enumerate(self.all) if not each.users), len(self.all))
        self.all[number : number + 1] = [Terrain(self._grid, options, self._walls, number)]
        return self.all[number]
