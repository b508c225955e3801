"""The order that the player gives with the arrow keys."""

import cmath
from collections.abc import Iterator
from dataclasses import dataclass

from gridstar.agents.ground.ground import Ground
from gridstar.agents.orders.guides import Guide, Way, path_through, walk
from gridstar.agents.orders.order import Order, Outset
from gridstar.model.frame import Frame
from gridstar.model.numbers import Cell
from gridstar.model.path import Path
from gridstar.realtime.shared_fields import Goal


@dataclass(slots=True, eq=False)
class Choices(Guide):
    """The steps that serve from one cell, best first. A worse one is never taken for being sooner."""

    cells: list[Cell]

    def cost(self, cell: Cell) -> float:
        return 0.0

    def onward(self, cell: Cell) -> Cell | None:
        return self.cells[0] if self.cells else None

    def end(self) -> Goal:
        return Goal(tuple(self.cells))

    def nearer(self, cell: Cell) -> list[Way]:
        return [(1e30 * place, each, 1) for place, each in enumerate(self.cells)]


@dataclass
class Steer(Order):
    name = "steer"
    is_steered = True

    direction: Cell

    def aim(self) -> Cell:
        return self.direction

    def plan(self, outset: Outset) -> Guide:
        ground = outset.ground
        return Choices(ground, self.aim(), -1, True, self.choices(ground, outset.cell, _came_from(outset)))

    def search(self, outset: Outset) -> Path:
        previous = _came_from(outset)

        def onward(cell: Cell) -> Cell | None:
            nonlocal previous
            choices, previous = self.choices(outset.ground, cell, previous), cell
            return choices[0] if choices else None

        return path_through(outset.ground, [outset.cell, *walk(outset.cell, onward)])

    def choices(self, ground: Ground, cell: Cell, previous: Cell | None) -> list[Cell]:
        """The legal steps that serve, best first, for an agent that comes in from `previous`."""
        frame, legal = ground.frame, ground.moves(cell)
        heading = 0j if previous is None else _bearing(frame, frame.unwrapped(previous, cell), cell)
        wishes = (frame.wrapped(each) for way in self._directions(heading) for each in _toward(frame, cell, way))
        return [each for each in wishes if each in legal]

    def _directions(self, heading: complex) -> Iterator[complex]:
        dx, dy = self.direction
        yield complex(dx, dy)
        if dx and dy:  # two keys are held: turn if that is possible, or else slide along the wall
            yield from (dy * 1j, dx) if heading.real else (dx, dy * 1j)
        if heading and heading.real * dx + heading.imag * dy >= 0:
            yield heading


def _came_from(outset: Outset) -> Cell | None:
    """The neighbouring cell that it has just left."""
    (x, y), (dx, dy) = outset.cell, outset.heading or (0, 0)
    return (x - dx, y - dy) if outset.ground.strides.between((x - dx, y - dy), outset.cell).adjacent else None


def _bearing(frame: Frame, a: Cell, b: Cell) -> complex:
    """Along the cells' axes, but on hexes in the world."""
    return complex(*frame.center(b)) - complex(*frame.center(a)) if frame.is_hex else complex(b[0] - a[0], b[1] - a[1])


def _toward(frame: Frame, cell: Cell, direction: complex) -> list[Cell]:
    """The neighbour that lies that way, on the grid or not. Of two hexes, the one in line comes first."""
    x, y = cell
    if not frame.is_hex:
        return [(x + int(direction.real), y + int(direction.imag))]
    angles = {
        each: abs(cmath.phase(_bearing(frame, cell, each) / direction)) for each in frame.unwrapped_neighbors(cell)
    }
    least = min(angles.values())
    nearest = [each for each, angle in angles.items() if angle < least + 1e-6]
    return sorted(nearest, key=lambda each: each[0] != x and each[1] != y)
