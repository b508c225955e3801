"""Who holds which cell."""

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

    def obstacle(self, walker: Walker, cell: Cell, size: int | None = None) -> Walker | None:
        """Another agent that keeps this one from standing at `cell`."""
        if walker.solid:
            for part in footprint(cell, size or walker.size):
                holder = self.get(part, walker)
                if holder is not walker:
                    return holder
        return None
