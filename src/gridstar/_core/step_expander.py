"""A node's successors, one step or one link away. Backward, they are the nodes that lead to it."""

from gridstar._core.graph import Graph
from gridstar._core.intrinsics import trailing_zeros
from gridstar._core.lattice import BY_LINK, Lattice
from gridstar._core.links import Links
from gridstar._core.marks import MUST_STOP, Marks
from gridstar._core.steps import Steps
from gridstar._core.workspace import Workspace, arrival


def expand_forward(graph: Graph, marks: Marks, work: Workspace, node: int) -> None:
    if not marks.has(node, MUST_STOP):
        _step_forward(graph.lattice, graph.steps, marks, work, node)
        if graph.links_out.count:
            _follow_links(graph.links_out, marks, work, node)


def expand_backward(graph: Graph, marks: Marks, work: Workspace, node: int) -> None:
    if not marks.has(node, MUST_STOP):
        _step_backward(graph.lattice, graph.steps, work, node)
        if graph.links_in.count:
            _follow_links(graph.links_in, marks, work, node)


def _step_forward(lattice: Lattice, steps: Steps, marks: Marks, work: Workspace, node: int) -> None:
    cost = work.best[node]
    x, y = lattice.x_of(node), lattice.y_of(node)
    ways = marks.ways_from(node)
    while ways:
        way = trailing_zeros(ways)
        ways &= ways - 1
        neighbor = node + lattice.offset[way]
        total = cost + lattice.length[way] * marks.entry_cost(neighbor)
        if work.improves(neighbor, total):
            work.reach(neighbor, x + lattice.dx[way], y + lattice.dy[way], total, arrival(node, way))


def _step_backward(lattice: Lattice, steps: Steps, work: Workspace, node: int) -> None:
    cost = work.best[node]
    ways = steps.ways_in(node)
    while ways:
        way = trailing_zeros(ways)
        ways &= ways - 1
        neighbor = node + lattice.offset[way]
        total = cost + lattice.length[way] * steps.costs[node]
        if work.improves(neighbor, total):
            work.reach(neighbor, 0, 0, total, arrival(node, way))  # a backward search has no estimate


def _follow_links(links: Links, marks: Marks, work: Workspace, node: int) -> None:
    link = links.first(node)
    while links.sources[link] == node:
        target, total = links.targets[link], work.best[node] + links.costs[link]
        if marks.is_open(target) and work.improves(target, total):
            work.reach(target, work.lattice.x_of(target), work.lattice.y_of(target), total, arrival(node, BY_LINK))
        link += 1
