"""Single actions on the map as it is now, for agents."""

import math

from gridstar._core import kernels
from gridstar.model.actions import Action, action_of
from gridstar.model.numbers import Cell
from gridstar.queries.tables import Tables


def action_between(tables: Tables, a: Cell, b: Cell) -> Action | None:
    """The cheapest move from one cell to the other, if there is any."""
    nodes, rules = tables.nodes, tables.rules

    def cheapest(search: kernels.Search, source: int, target: int) -> Action | None:
        search.moves.read(source, nodes.lattice.ways)
        cost, links = search.moves.by_cell(nodes.numbering).get(b), search.graph.links_out
        if cost is None:
            return None
        passage = links.kinds.describe(source, target) if links.cost_between(source, target) == cost else None
        return action_of(a, b, passage, rules.unit_on(nodes.frame))

    return tables.lend(cheapest, nodes.node(a), nodes.node(b))


def foothold_below(tables: Tables, cell: Cell) -> Cell:
    """The cell itself, unless it is in the air over a foothold."""
    node = tables.nodes.node(cell)
    return tables.nodes.cell(tables.lend(lambda search: search.graph.steps.foothold(node)))


def fall_from(tables: Tables, cell: Cell) -> Action | None:
    """The straight fall from a cell that is in the air over a foothold, however deep."""
    gravity, frame, end = tables.rules.gravity, tables.nodes.frame, foothold_below(tables, cell)
    if gravity is None or end == cell:
        return None
    seconds = math.sqrt(2 * abs(end[1] - cell[1]) * frame.tile_size[1] / gravity.pull)
    course = 0.0, 0.0, gravity.pull, (0.0, seconds), (0.0, 0.0)
    return action_of(cell, end, course, tables.rules.unit_on(frame))
