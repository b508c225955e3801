"""The builder's part for links: it gives the graph those of the grid, at this unit's prices."""

from gridstar._core import kernels
from gridstar.model.contents import PLAIN_LINK, Contents
from gridstar.model.limits import WALL
from gridstar.model.numbers import Cell
from gridstar.queries.nodes import Nodes
from gridstar.queries.rules import Rules


class LinkBuilder:
    def __init__(
        self, contents: Contents, rules: Rules, nodes: Nodes, graph: kernels.Graph, flights: kernels.Flights | None
    ) -> None:
        self._contents, self._rules, self._nodes = contents, rules, nodes
        self._kinds = graph.links_out.kinds.named
        self._flights = flights
        self._receiver = graph if flights is None else flights
        self._given = graph.links_out if flights is None else flights.given
        self.revision = -1
        """That of the grid's `link_log`."""

    def catch_up(self) -> None:
        log = self._contents.link_log
        revision, self.revision = self.revision, -1  # if this is cut short, the next one starts afresh
        if revision != log.revision:
            for node, start in sorted(self._changed_starts(revision).items()):
                self._read_links_from(node, start)
        if self._flights is not None:
            self._flights.mend()
        self.revision = log.revision

    def _changed_starts(self, revision: int) -> dict[int, Cell]:
        nodes, rects = self._nodes, self._contents.link_log.since(revision)
        if rects is None:
            self._receiver.clear_links()
            self._kinds.clear()
            return {nodes.node(start): start for start in self._contents.link_kinds}
        return {node: nodes.cell(node) for rect in rects for node in nodes.numbering.box(*rect).nodes()}

    def _read_links_from(self, source: int, start: Cell) -> None:
        old_costs, put_link = self._given.costs_from(source), self._receiver.put_link
        for end, kind in self._contents.link_kinds.get(start, {}).items():
            target = self._nodes.node(end)
            cost = self._contents.links.get((start, end), WALL) * self._rules.link_factor(kind)
            if kind == PLAIN_LINK or cost == WALL:
                self._kinds.pop((source, target), None)
            else:
                self._kinds[source, target] = kind
            if cost != old_costs.pop(target, WALL):
                put_link(source, target, cost)
        for target in old_costs:
            self._kinds.pop((source, target), None)
            put_link(source, target, WALL)
