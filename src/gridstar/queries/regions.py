"""The questions about what can be reached from where, none of which asks what a route costs."""

from array import array

from gridstar._core import kernels
from gridstar.model.cell_set import CellSet
from gridstar.queries.tables import Tables


def connected(tables: Tables, start: int, goal: int, request: kernels.Request) -> bool:
    if request.blocked:  # the regions know nothing of these
        return bool(tables.ask(kernels.answer_query, start, [goal], request).found)
    return tables.lend(kernels.is_connected, start, goal, request)


def region(tables: Tables, node: int) -> CellSet:
    return CellSet(tables.nodes.frame, tables.lend(_cells_of_region, node))


def _cells_of_region(search: kernels.Searcher, node: int) -> "array[int]":
    node = search.graph.steps.foothold(node)
    if not search.marks.is_open(node):
        return array("i")
    return kernels.cells_of_region(search.graph.regions.current(), node)


def all_regions(tables: Tables) -> list[CellSet]:
    lists = tables.lend(lambda search: kernels.cells_of_all_regions(search.graph.regions.current()))
    return [CellSet(tables.nodes.frame, cells) for cells in sorted(lists, key=lambda cells: (-len(cells), cells[0]))]
