"""The questions about lines, ranges and narrow places, none of which asks what a route costs."""

import math
from array import array

from gridstar._core import kernels
from gridstar.model.cell_set import CellSet
from gridstar.model.errors import OptionError, shown
from gridstar.model.limits import MAX_SIDE
from gridstar.model.numbers import Cell, Pair, as_whole, checked_count, checked_flag
from gridstar.queries.nodes import NO_CELLS
from gridstar.queries.options import Cells, checked_amount
from gridstar.queries.spares import spare_or_new
from gridstar.queries.tables import Tables


def line(tables: Tables, a: Pair, b: Pair) -> list[Cell]:
    nodes = tables.nodes
    return list(map(nodes.cell, kernels.cell_line(nodes.plane, nodes.node(a), nodes.node(b))))


def line_is_clear(tables: Tables, a: Pair, b: Pair, blocked: Cells) -> bool:
    nodes = tables.nodes
    one, other, walls = nodes.node(a), nodes.node(b), nodes.each(blocked, "blocked")
    is_clear: bool = tables.pool.ask(kernels.line_is_clear, (nodes.plane, one, other, walls))
    return is_clear


def visible(tables: Tables, cell: Pair, radius: float | None, blocked: Cells) -> CellSet:
    nodes = tables.nodes
    if not (type(radius) is int and 0 <= radius <= MAX_SIDE):  # the whole check would take a tenth of the time
        radius = math.inf if radius is None else checked_amount(radius, "radius")
    viewer, walls = nodes.node(cell), [] if blocked is NO_CELLS else nodes.each(blocked, "blocked")
    caster = spare_or_new(tables.idle_casters, kernels.Shadowcaster, nodes.plane)
    indices = tables.pool.ask(kernels.view_from, (caster, viewer, radius, walls))
    tables.idle_casters.append(caster)
    return CellSet(nodes.frame, indices)


def around(tables: Tables, cells: Cells, steps: int, min_steps: int, sight: bool) -> CellSet:
    nodes, (least, most), sight = tables.nodes, _checked_range(min_steps, steps), checked_flag(sight, "sight")
    centres = array("i", sorted(set(nodes.each(cells, "cells"))))
    caster = spare_or_new(tables.idle_casters, kernels.Shadowcaster, nodes.plane)
    if sight:
        indices = tables.ask(kernels.view_around, caster, centres, least, most)
    else:
        indices = kernels.rings_around(nodes.plane, caster.seen, centres, least, most)
    tables.idle_casters.append(caster)
    return CellSet(nodes.frame, indices)


def chokepoints(tables: Tables, a: Pair, b: Pair, blocked: Cells) -> CellSet:
    nodes = tables.nodes
    start, goal, walls = nodes.node(a), nodes.node(b), nodes.each(blocked, "blocked")
    finder = spare_or_new(tables.idle_choke_finders, kernels.Chokepoints, nodes.lattice)
    indices = tables.lend(finder.between, start, goal, walls)
    tables.idle_choke_finders.append(finder)
    return CellSet(nodes.frame, indices)


def _checked_range(min_steps: object, steps: object) -> tuple[int, int]:
    least, most = as_whole(min_steps), checked_count(steps, "steps", "cells")
    if least is None or not 0 <= least <= most:
        raise OptionError(f"min_steps is a whole number from 0 to steps ({shown(steps)}), not {shown(min_steps)}")
    return min(least, 2 * MAX_SIDE), min(most, 2 * MAX_SIDE)
