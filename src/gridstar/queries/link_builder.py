"""The builder's part for links: it gives the graph those of the grid, at this unit's prices."""

from collections.abc import Iterable
from functools import lru_cache

from gridstar._core import kernels
from gridstar.model.contents import PLAIN_LINK, Contents
from gridstar.model.edit_log import CellPair
from gridstar.model.limits import WALL
from gridstar.queries.nodes import Nodes
from gridstar.queries.rules import Rules


class LinkBuilder:
    def __init__(
        self, contents: Contents, rules: Rules, nodes: Nodes, graph: kernels.Graph, flights: kernels.Flights | None
    ) -> None:
        self._contents, self._nodes, self._factor = contents, nodes, lru_cache(rules.link_factor)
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
            self._read_links(revision)
        if self._flights is not None:
            self._flights.mend()
        self.revision = log.revision

    def _read_links(self, revision: int) -> None:
        nodes, rects = self._nodes, self._contents.link_log.since(revision)
        if rects is None:
            self._receiver.clear_links()
            self._kinds.clear()
            self._put(self._contents.links.items())
            return
        links, kinds = self._contents.links, self._contents.link_kinds
        for source in {node for rect in rects for node in nodes.numbering.box(*rect).nodes()}:
            start = nodes.cell(source)
            ends = {*kinds.get(start, ()), *map(nodes.cell, self._given.targets_of(source))}
            self._put(((start, end), links.get((start, end), WALL)) for end in ends)

    def _put(self, links: Iterable[tuple[CellPair, float]]) -> None:
        """A cost of `WALL` removes a link."""
        node, kinds, factor = self._nodes.node, self._contents.link_kinds, self._factor
        priced = []
        for (start, end), cost in links:
            source, target, kind = node(start), node(end), PLAIN_LINK if cost == WALL else kinds[start][end]
            if kind != PLAIN_LINK:
                self._kinds[source, target] = kind
            elif self._kinds:
                self._kinds.pop((source, target), None)
            priced.append((source, target, cost * factor(kind)))
        for source, target, cost in sorted(priced):
            if cost != self._given.cost_between(source, target):
                self._receiver.put_link(source, target, cost)
