"""Small questions about the cells round one, which need no search."""

from gridstar._core import kernels
from gridstar.model.actions import Passage
from gridstar.model.limits import MAX_ORIGIN
from gridstar.model.numbers import Cell
from gridstar.queries.nodes import Nodes
from gridstar.queries.tables import Tables


def neighbors(search: kernels.Searcher, nodes: Nodes, node: int, walls: list[int]) -> dict[Cell, float]:
    search.marks.block(walls, node)
    search.moves.read(node, nodes.lattice.ways)
    return search.moves.by_cell(nodes.numbering)


def is_valid(search: kernels.Searcher, route: list[int], walls: list[int], links: dict[int, Passage]) -> bool:
    search.marks.block(walls, route[0])
    allows = search.graph.links_out.kinds.still_allows
    return kernels.is_route(search, route) and all(allows(route[end - 1], route[end], links[end]) for end in links)


def nearest_open(tables: Tables, cell: Cell) -> Cell | None:
    nodes, lattice, frame = tables.nodes, tables.nodes.lattice, tables.nodes.frame
    (x, y), (left, top) = frame.along_lines(frame.wrapped(cell)), frame.along_lines(frame.origin)
    half_x, y = 2 * (x - left) + frame.shift_of(y), y - top
    inside_x, inside_y = min(max(half_x, 0), 2 * lattice.width - 2 + lattice.is_hex), min(max(y, 0), lattice.height - 1)
    beyond = min(abs(half_x - inside_x), 2 * MAX_ORIGIN), min(abs(y - inside_y), MAX_ORIGIN)
    nearest = tables.lend(lambda search: kernels.NearestStops(search, 1, 1, *beyond).to([(inside_x, inside_y)], 2**62))
    return next(iter(nodes.in_order(nearest)), None)
