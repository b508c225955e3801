"""What a cell stands for to a unit with gravity, on the map as it is now."""

from gridstar.model.numbers import Cell
from gridstar.queries.tables import Tables


def foothold_below(tables: Tables, cell: Cell) -> Cell:
    """The cell itself, unless it is in the air over a foothold."""
    node = tables.nodes.node(cell)
    return tables.nodes.cell(tables.lend(lambda search: search.graph.steps.foothold(node)))
