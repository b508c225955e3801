"""Copies a map, so that it can be prepared while the game edits it, and hands the result over afterwards.

Invariant: the map itself is not changed before the last line of `hand_over`.
"""

from gridstar._core.tables.accelerator import Accelerator
from gridstar._core.tables.graph import Graph


def copy_map(graph: Graph, copy: Graph) -> None:
    """Into a new graph for the same unit. Its `connect` must follow, which need not hold up the map itself."""
    if graph.steps.down:  # so that trial searches are as well aimed as real ones
        copy.steps.expect_gravity(graph.steps.down)
        copy.steps.link_gain_cost = graph.steps.link_gain_cost
    copy.steps.expect_bars(graph.steps.has_bars)
    copy.steps.costs[:] = graph.steps.costs
    if graph.steps.has_bars:
        copy.steps.bars[:] = graph.steps.bars
    if graph.steps.has_tolls:
        copy.steps.tolls[:] = graph.steps.tolls
        copy.steps.tolled[:] = graph.steps.tolled
    for link in graph.links_out.in_order():
        copy.put_link(graph.links_out.sources[link], graph.links_out.targets[link], graph.links_out.costs[link])


def hand_over(accelerator: Accelerator, copy: Graph, graph: Graph) -> None:
    """Gives the map an accelerator that was built on its copy, and tells that of all that has changed since."""
    for y in range(graph.lattice.height):
        for x in range(graph.lattice.width):
            node = graph.lattice.node(x, y)
            if _has_changed(node, copy, graph):
                accelerator.touch_node(node)
                for way in range(8):
                    accelerator.touch_node(graph.lattice.ahead(node, way))
    _touch_unshared_links(accelerator, copy, graph)
    _touch_unshared_links(accelerator, graph, copy)
    graph.accelerator = accelerator


def _has_changed(node: int, copy: Graph, graph: Graph) -> bool:
    for way in range(8 if graph.steps.has_tolls else 0):
        if graph.steps.toll(node, way) != copy.steps.toll(node, way):
            return True
    return graph.steps.costs[node] != copy.steps.costs[node] or graph.steps.masks[node] != copy.steps.masks[node]


def _touch_unshared_links(accelerator: Accelerator, one: Graph, other: Graph) -> None:
    for link in one.links_out.in_order():
        source, target = one.links_out.sources[link], one.links_out.targets[link]
        if one.links_out.costs[link] != other.links_out.cost_between(source, target):
            accelerator.touch_node(source)
            accelerator.touch_node(target)
