"""Counts a grid's tiles, without asking about each of millions of cells."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from itertools import chain, product

from gridstar.model.grid import Grid
from gridstar.model.limits import WALL

_MOST_FINDS = 8  # so many calls of find() take about as long as reading each cell


def count_tiles(grid: Grid) -> Counter[Hashable]:
    """Costs tell most tiles apart, and only those that share a cost are looked for."""
    by_cost = Counter[Hashable](chain.from_iterable(grid.to_costs()))
    if grid.legend is None:
        return by_cost
    sharing: dict[Hashable, list[Hashable]] = defaultdict(list)
    for tile, cost in [*grid.legend.items(), (WALL, WALL)]:
        if cost in by_cost:
            sharing[cost].append(tile)
    (left, top), width, height = grid.origin, grid.width, grid.height
    if sum(len(tiles) - 1 for tiles in sharing.values()) > _MOST_FINDS:
        return Counter(map(grid.__getitem__, product(range(left, left + width), range(top, top + height))))

    # The commonest tile of a cost would take longest to list, and it has the cells that the others leave.
    sample = Counter(grid[left + x, top + x * height // width] for x in range(width))
    counts = Counter[Hashable]()
    for shared, tiles in sharing.items():
        commonest, *others = sorted(tiles, key=lambda tile: -sample[tile])
        found = {tile: len(grid.find(tile)) for tile in others}
        counts.update({commonest: by_cost[shared] - sum(found.values()), **found})
    return +counts
