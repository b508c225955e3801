"""Whether given moves are legal.

Invariant: they read the same marks and tables as the expanders do, so they agree with every search.
"""

from gridstar._core.geometry.lattice import NOWHERE
from gridstar._core.intrinsics import INF
from gridstar._core.search.searcher import Searcher


def is_step(search: Searcher, node: int, ahead: int) -> bool:
    """Whether a legal step, and not only a link, leads from one node to the other."""
    way = search.graph.lattice.way_between(node, ahead)
    return way >= 0 and search.marks.is_open(node) and search.marks.ways_from(node) >> way & 1 != 0


def is_route(search: Searcher, nodes: list[int]) -> bool:
    """Whether each node is open, and a step or a link leads from each to the next."""
    behind = NOWHERE
    for node in nodes:
        joined = behind == NOWHERE or is_step(search, behind, node)
        if not search.marks.is_open(node) or not (joined or search.graph.links_out.cost_between(behind, node) < INF):
            return False
        behind = node
    return True
