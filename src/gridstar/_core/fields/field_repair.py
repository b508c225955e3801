"""Brings a dense field in line with edits, touching only the nodes whose cost they change.

After Ramalingam and Reps, "An Incremental Algorithm for a Generalization of the Shortest-Path Problem", 1996.

Invariant: once every node that has lost its route is *dropped* to infinity, no cost is too low. A flood from the
dropped and the edited nodes then lowers those that are too high.
"""

from gridstar._core.fields.field import Field
from gridstar._core.geometry.box import Box
from gridstar._core.intrinsics import INF, trailing_zeros
from gridstar._core.search.searcher import Searcher
from gridstar._core.search.workspace import Workspace

DROP_EFFORT = 6  # dropping a node takes about half as long as flooding this many
FEW_DROPS = 256


def repair(field: Field, search: Searcher, boxes: list[Box]) -> bool:
    """The boxes hold every node whose steps, links or price as an end have changed.

    Returns false, and leaves the field spoilt, once it is clear that a new flood would be quicker.
    """
    work = search.work
    search.begin_flood(True, field.limit)
    work.borrow(field.distances.costs)
    for box in boxes:
        for y in box.rows():
            for node in box.row(y):
                _drop_if_stranded(field, work, node)
    if not _drop_dependants(field, work):
        return False
    # Seeding lists nodes in `touched` again, but never ahead of the one being read.
    dropped, work.count = work.count, 0
    for index in range(dropped):
        _seed_if_better(field, work, work.touched[index])
    for box in boxes:
        for y in box.rows():
            for node in box.row(y):
                _seed_if_better(field, work, node)
    search.finish()
    return True


def _cost_by_neighbors(field: Field, node: int) -> float:
    if field.is_end[node] and field.graph.steps.fits(node):
        return min(field.ends[node], field.look_ahead(node))
    return field.look_ahead(node)


def _drop_if_stranded(field: Field, work: Workspace, node: int) -> None:
    if work.best[node] < INF and _cost_by_neighbors(field, node) > work.best[node]:
        work.best[node] = INF
        work.touched[work.count] = node
        work.count += 1


def _drop_dependants(field: Field, work: Workspace) -> bool:
    done = 0
    while done < work.count:
        if done > max(field.distances.count // DROP_EFFORT, FEW_DROPS):
            return False
        node = work.touched[done]
        done += 1
        ways = field.graph.steps.ways_in(node)
        while ways:
            _drop_if_stranded(field, work, work.lattice.ahead(node, trailing_zeros(ways)))
            ways &= ways - 1
        for link in field.graph.links_in.leaving(node):
            _drop_if_stranded(field, work, field.graph.links_in.targets[link])
    return True


def _seed_if_better(field: Field, work: Workspace, node: int) -> None:
    work.seed(node, _cost_by_neighbors(field, node))
