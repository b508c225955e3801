"""Lists the cells of regions.

Invariant: a list holds each cell's index in the grid, in rising order, as a `CellSet` keeps them.
"""

from array import array

from gridstar._core.arrays import integers
from gridstar._core.geometry.collector import Collector
from gridstar._core.tables.region_map import RegionMap


def cells_of_region(regions: RegionMap, node: int) -> "array[int]":
    """The region round a node where the unit fits. Only the chunks that hold some of it are read."""
    region, collector = regions.region_at(node), Collector(regions.parts.lattice)
    for chunk in range(regions.parts.chunks):
        for part in regions.parts_in(chunk):
            if regions.region_of_part[part] == region:
                _collect_from_chunk(regions, region, chunk, collector)
                break
    return collector.hand_over()


def _collect_from_chunk(regions: RegionMap, region: int, chunk: int, collector: Collector) -> None:
    box = regions.parts.box_of(chunk)
    for y in box.rows():
        for node in box.row(y):
            if regions.parts.labels[node] and regions.region_of_part[regions.part_at(node, chunk)] == region:
                collector.add(node)


def cells_of_all_regions(regions: RegionMap) -> "list[array[int]]":
    """By a counting sort: one pass finds each region's size, and a second deals the cells out."""
    places = integers("i", 0, regions.count + 1)
    _deal_cells(regions, places, integers("i", 0, 0))
    total = 0
    for region in range(regions.count + 1):
        places[region], total = total, total + places[region]
    cells = integers("i", 0, total)
    _deal_cells(regions, places, cells)
    lists = []
    for region in range(regions.count):
        lists.append(cells[places[region - 1] if region else 0 : places[region]])
    return lists


def _deal_cells(regions: RegionMap, places: "array[int]", cells: "array[int]") -> None:
    """Moves on the place of each open cell's region. Unless `cells` is empty, it first writes the cell there."""
    transposed, index = regions.parts.lattice.transposed, 0
    width, height = regions.parts.lattice.width, regions.parts.lattice.height
    for row in range(width if transposed else height):
        for column in range(height if transposed else width):
            x, y = row if transposed else column, column if transposed else row
            node = regions.parts.lattice.node(x, y)
            if regions.parts.labels[node]:
                region = regions.region_of_part[regions.part_at(node, regions.parts.chunk_at(x, y))]
                if len(cells):
                    cells[places[region]] = index
                places[region] += 1
            index += 1
