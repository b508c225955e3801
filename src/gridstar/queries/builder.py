"""Folds a grid and one unit's rules into the core's tables: all of them at first, and then only around edits."""

import threading
from array import array
from collections.abc import Iterable
from itertools import chain

from gridstar._core import kernels
from gridstar.model.callback_reach import CallbackReach
from gridstar.model.edit_log import merged
from gridstar.model.grid import Grid, contents_of
from gridstar.model.limits import MAX_COST, WALL
from gridstar.model.numbers import as_real
from gridstar.queries.flight_builder import FlightBuilder
from gridstar.queries.link_builder import LinkBuilder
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
        self._reach = CallbackReach(nodes.frame, rules.footprint) if rules.can_step or rules.step_cost else None
        self._air = None if rules.gravity is None else FlightBuilder(self.graph, rules.gravity, self._contents)
        self._links = LinkBuilder(self._contents, rules, nodes, self.graph, self._air.flights if self._air else None)

    @property
    def links_revision(self) -> int:
        return self._links.revision

    def edits_since(self, revision: int) -> list[kernels.Box]:
        """Boxes round the clusters of edits. Before the log began, that is the whole map."""
        rects = self._contents.log.since(revision)
        if rects is None:
            return [self._whole_map]
        return [self._nodes.numbering.box(*rect) for rect in (merged(rects) if len(rects) > 1 else rects)]

    def boxes_to_redo(self, revision: int) -> list[kernels.Box]:
        """Boxes that cover those edits, and are together no bigger than the map."""
        return self._at_most_the_map(self.edits_since(revision))

    def _at_most_the_map(self, boxes: list[kernels.Box]) -> list[kernels.Box]:
        overlap = len(boxes) > 1 and sum(box.cell_count() for box in boxes) > self._whole_map.cell_count()
        return [self._whole_map] if overlap else boxes

    def affected_by(self, edits: list[kernels.Box]) -> list[kernels.Box]:
        """The nodes whose steps or flights these edits may change."""
        if self._air is not None:
            return self._at_most_the_map(list(map(self._air.flights.within_flight_of, self._near(edits, 2))))
        return self._near(edits, 1 + (self._reach.cells if self._reach else 0))

    def _near(self, edits: list[kernels.Box], margin: int) -> list[kernels.Box]:
        """The nodes whose footprints are within `margin` of an edit."""
        return [box for edited in edits for box in edited.covering(*self._rules.footprint).around(margin, margin)]

    def catch_up(self, revision: int) -> None:
        """Can be run again from the same revision, if it is cut short."""
        graph, contents, rules = self.graph, self._contents, self._rules
        graph.steps.expect_bars(bool(contents.blocked_steps or rules.can_step or rules.gravity))
        self._read_legend()
        edits = self.boxes_to_redo(revision)
        for box in edits:
            graph.steps.read_tiles(box, contents.codes, self._priced, self._prices)
        if contents.blocked_steps:
            self._read_blocked_steps(edits)
        margin = self._reach.cells if self._reach else 0
        if self._air is None:
            for box in self._near(edits, margin):
                graph.steps.fit_footprints(box)
        else:
            self._air.survey(self._near(edits, 0))
            margin += 1
        if self._reach is not None:
            self._run_callbacks(edits, self._reach)
        self._links.catch_up()
        # A toll may change where no step does, and makes the cells beside it irregular.
        for box in self._near(edits, margin + (2 if rules.step_cost else 1)):
            graph.connect(box)

    def _read_legend(self) -> None:
        palette = self._contents.palette
        if len(palette.legend or ()) != self._tile_count:
            prices = palette.prices(self._rules.legend or {})
            self._priced = array("d", sorted(prices))
            self._prices = array("d", map(prices.__getitem__, self._priced))
            if self._air is not None:
                self._air.read_legend()
            self._tile_count = len(palette.legend or ())

    def _read_blocked_steps(self, edits: list[kernels.Box]) -> None:
        blocked, nodes = self._contents.blocked_steps, self._nodes
        if 16 * sum(box.cell_count() for box in edits) < len(blocked):
            nearby = ((a, b) for a in map(nodes.cell, _nodes_in(edits)) for b in nodes.frame.neighbors(a))
            blocked = dict.fromkeys(filter(blocked.__contains__, nearby))
        for a, b in blocked:
            self.graph.steps.block(nodes.node(a), nodes.node(b))

    def _run_callbacks(self, edits: list[kernels.Box], reach: CallbackReach) -> None:
        """The answers that an edit may have spoiled were given before this, so they read no further than `margin`."""
        before, margin, rules = self._contents.callback, reach.cells, self._rules
        try:
            reach.thread, self._contents.callback = threading.get_ident(), reach
            if rules.can_step:
                self._ask_vetoes(rules.can_step, self._near(edits, margin), reach)
            if rules.step_cost:
                self._ask_tolls(rules.step_cost, self._near(edits, margin + bool(rules.can_step)), reach)
        finally:
            self._contents.callback = before

    def _ask_vetoes(self, can_step: CanStep, boxes: list[kernels.Box], reach: CallbackReach) -> None:
        steps, grid, cell = self.graph.steps, self._grid, self._nodes.cell
        for node in _nodes_in(boxes):
            here = reach.start = cell(node)
            for neighbor in steps.open_sides(node):
                if not can_step(grid, here, cell(neighbor)):
                    steps.veto(node, neighbor)

    def _ask_tolls(self, step_cost: StepCost, boxes: list[kernels.Box], reach: CallbackReach) -> None:
        steps, grid, cell = self.graph.steps, self._grid, self._nodes.cell
        for node in _nodes_in(boxes):
            here = reach.start = cell(node)
            for neighbor in steps.forget_tolls(node):
                answer = step_cost(grid, here, cell(neighbor))
                toll = as_real(answer)
                if toll is None or not (0 <= toll <= MAX_COST or toll == WALL):
                    toll = checked_price(answer, f"step_cost from {here} to {cell(neighbor)}", ", or WALL")
                self.graph.steps.charge(node, neighbor, toll)


def _nodes_in(boxes: list[kernels.Box]) -> Iterable[int]:
    """Each once, though the boxes overlap."""
    return boxes[0].nodes() if len(boxes) == 1 else dict.fromkeys(chain.from_iterable(box.nodes() for box in boxes))
