"""Who holds which cell."""

from collections.abc import Container

from gridstar.agents.terrain import footprint
from gridstar.agents.walker import Walker
from gridstar.model.numbers import Cell


class Holds(dict[Cell, Walker]):
    """A solid agent holds the footprint at its `cell`: it lets go of the old one as a step begins."""

    def take(self, walker: Walker) -> None:
        if walker.solid:
            for part in footprint(walker.cell, walker.size):
                self[part] = walker

    def release(self, walker: Walker) -> None:
        if walker.solid:
            for part in footprint(walker.cell, walker.size):
                del self[part]

    def standing(self, passable: Container[Walker]) -> set[Cell]:
        """The cells of those who stand still, except the `passable`."""
        return {cell for cell, holder in self.items() if holder.step is None and holder not in passable}

    def obstacle(self, walker: Walker, cell: Cell, size: int | None = None) -> Walker | None:
        """Another agent that keeps this one from standing at `cell`."""
        if walker.solid:
            for part in footprint(cell, size or walker.size):
                holder = self.get(part, walker)
                if holder is not walker:
                    return holder
        return None
