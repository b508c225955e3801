"""Folds a grid and one unit's rules into the core's tables: all of them at first, and then only around edits."""

import threading
from array import array
from collections.abc import Iterator

from gridstar._core import kernels
from gridstar.model.grid import Grid, contents_of
from gridstar.model.limits import MAX_COST, WALL
from gridstar.model.numbers import as_real
from gridstar.queries.nodes import Nodes
from gridstar.queries.options import checked_price
from gridstar.queries.rules import CanStep, Rules, StepCost


def new_graph(rules: Rules, nodes: Nodes) -> kernels.Graph:
    return kernels.Graph(nodes.lattice, rules.footprint, rules.cut_corners, rules.step_cost is not None)


class Builder:
    """Its caller holds the grid's lock, and no search is running."""

    def __init__(self, grid: Grid, rules: Rules, nodes: Nodes) -> None:
        self.graph = new_graph(rules, nodes)
        self._grid = grid
        self._contents = contents_of(grid)
        self._rules = rules
        self._nodes = nodes
        self._whole_map = nodes.numbering.box(0, 0, grid.width, grid.height)
        self._tile_count = -1
        self._priced = self._prices = array("d")
        self.links_revision: int | None = None

    def edits_since(self, revision: int) -> list[kernels.Box]:
        """It is the whole map when the log does not reach back that far."""
        rects = self._contents.log.since(revision)
        return [self._whole_map] if rects is None else [self._nodes.numbering.box(*rect) for rect in rects]

    def boxes_to_redo(self, revision: int) -> list[kernels.Box]:
        """Boxes that cover those edits, and are together no bigger than the map."""
        boxes = self.edits_since(revision)
        overlap = len(boxes) > 1 and sum(box.cell_count() for box in boxes) > self._whole_map.cell_count()
        return [self._whole_map] if overlap else boxes

    def affected_by(self, edits: list[kernels.Box], margin: int = 1) -> list[kernels.Box]:
        """The nodes whose steps edits may change; with no margin, those whose cost or own bars they may change."""
        if self._rules.can_step or self._rules.step_cost:
            margin += 2  # they see one cell past the footprint at the far end of a step
        return [box for edited in edits for box in edited.covering(*self._rules.footprint).around(margin, margin)]

    def catch_up(self, revision: int) -> None:
        """Can be run again from the same revision, if it is cut short."""
        graph, contents, rules = self.graph, self._contents, self._rules
        graph.steps.expect_bars(bool(contents.blocked_steps or rules.can_step))
        self._read_legend()
        edits = self.boxes_to_redo(revision)
        for box in edits:
            graph.steps.read_tiles(box, contents.codes, self._priced, self._prices)
        if contents.blocked_steps:
            self._read_blocked_steps(edits)
        for box in self.affected_by(edits, margin=0):
            graph.steps.fit_footprints(box)
        if rules.can_step or rules.step_cost:
            self._run_callbacks(edits)
        if self.links_revision != contents.log.links_revision:
            self._read_links(revision)
        # A toll may change where no step does, and makes the cells beside it irregular.
        for box in self.affected_by(edits, margin=2 if rules.step_cost else 1):
            graph.connect(box)

    def _read_legend(self) -> None:
        palette = self._contents.palette
        if len(palette.legend or ()) != self._tile_count:
            prices = palette.prices(self._rules.legend or {})
            self._priced = array("d", sorted(prices))
            self._prices = array("d", map(prices.__getitem__, self._priced))
            self._tile_count = len(palette.legend or ())

    def _read_blocked_steps(self, edits: list[kernels.Box]) -> None:
        blocked, nodes = self._contents.blocked_steps, self._nodes
        if 16 * sum(box.cell_count() for box in edits) < len(blocked):
            nearby = ((a, b) for a in map(nodes.cell, _nodes_in(edits)) for b in nodes.frame.neighbors(a))
            blocked = dict.fromkeys(filter(blocked.__contains__, nearby))
        for a, b in blocked:
            self.graph.steps.block(nodes.node(a), nodes.node(b))

    def _read_links(self, revision: int) -> None:
        links, log, node = self._contents.links, self._contents.log, self._nodes.node
        changed = None if self.links_revision is None else log.links_since(revision)
        self.links_revision = None  # if this is cut short, the next one starts afresh
        if changed is None:
            self.graph.clear_links()
        for link in sorted(
            (node(a), node(b), links.get((a, b), WALL)) for a, b in (links if changed is None else changed)
        ):
            self.graph.put_link(*link)
        self.links_revision = log.links_revision

    def _run_callbacks(self, edits: list[kernels.Box]) -> None:
        before = self._contents.frozen_for
        try:
            self._contents.frozen_for = threading.get_ident()
            if self._rules.can_step:
                self._ask_vetoes(self._rules.can_step, self.affected_by(edits, margin=0))
            if self._rules.step_cost:
                self._ask_tolls(self._rules.step_cost, self.affected_by(edits, margin=1 if self._rules.can_step else 0))
        finally:
            self._contents.frozen_for = before

    def _ask_vetoes(self, can_step: CanStep, boxes: list[kernels.Box]) -> None:
        steps, grid, cell = self.graph.steps, self._grid, self._nodes.cell
        for node in _nodes_in(boxes):
            here = cell(node)
            for neighbor in steps.open_sides(node):
                if not can_step(grid, here, cell(neighbor)):
                    steps.veto(node, neighbor)

    def _ask_tolls(self, step_cost: StepCost, boxes: list[kernels.Box]) -> None:
        graph, grid, cell = self.graph, self._grid, self._nodes.cell
        for node in _nodes_in(boxes):
            here = cell(node)
            for neighbor in graph.steps.forget_tolls(node):
                answer = step_cost(grid, here, cell(neighbor))
                toll = as_real(answer)
                if toll is None or not (0 <= toll <= MAX_COST or toll == WALL):
                    toll = checked_price(answer, f"step_cost from {here} to {cell(neighbor)}", ", or WALL")
                graph.charge(node, neighbor, toll)


def _nodes_in(boxes: list[kernels.Box]) -> Iterator[int]:
    return (node for box in boxes for node in box.nodes())
