"""Straightens a path for units that walk at any angle."""

from collections.abc import Collection

from gridstar._core import kernels


def smoothed(
    search: kernels.Searcher,
    plane: kernels.Plane,
    nodes: list[int],
    walls: list[int],
    link_ends: Collection[int],
    radius: float,
) -> list[int]:
    search.marks.block(walls, nodes[0])
    box_side = 1.0 if search.graph.steps.is_big else 0.0
    return kernels.Straightener(plane, search, nodes, radius, box_side, box_side).needed_nodes(link_ends)
