"""An `Area` as plain data. It is a snapshot, so it cannot be worked out again from the grid."""

import math
import operator
from typing import Any

from gridstar._core import kernels
from gridstar.model.actions import Passage, checked_passage
from gridstar.model.errors import MapError
from gridstar.queries.nodes import Nodes

NO_ENTRY = -1


class SavedFlood:
    """Answers as the core's `Reached` does. Its *entries* form the tree of cheapest paths, each after its parent."""

    def __init__(self, nodes: Nodes, entries: Any, stops: Any, refused: Any) -> None:
        self._entries: list[tuple[int, float, Passage | None, int]] = []
        for x, y, cost, passage, parent in entries:
            if not NO_ENTRY <= operator.index(parent) < len(self._entries):
                raise MapError("its paths do not lead back to its start")
            if not (self._entries[parent][1] if parent != NO_ENTRY else 0) <= cost < math.inf:
                raise MapError("its costs are not running totals")
            self._entries.append(
                (nodes.node((x, y)), float(cost), None if passage is None else checked_passage(passage), parent)
            )
        if not all(0 <= entry < len(self._entries) for entry in stops):
            raise MapError("one of its cells has no path")
        self._last_entries: dict[int, int] = {self._entries[entry][0]: entry for entry in stops}
        self._refused = set(nodes.each(refused, "refused"))
        self.count = len(self._last_entries)

    def cost(self, node: int) -> float:
        return self._entries[self._last_entries[node]][1] if node in self._last_entries else math.inf

    def is_refused(self, node: int) -> bool:
        return node in self._refused

    def stops(self) -> list[int]:
        return sorted(self._last_entries)

    def reached(self) -> list[int]:
        return sorted(self._last_entries.keys() | self._refused)

    def last_entry(self, node: int) -> int:
        return self._last_entries[node]

    def read_entry(self, entry: int) -> tuple[int, float, Passage | None, int]:
        return self._entries[entry]


def plain_flood(flood: "kernels.Reached | SavedFlood", nodes: Nodes) -> dict[str, Any]:
    """The keywords of `SavedFlood`."""
    entries: list[tuple[int, int, float, Passage | None, int]] = []
    places, stops = {NO_ENTRY: NO_ENTRY}, list(map(flood.last_entry, flood.stops()))
    for entry in stops:
        unlisted = []
        while entry not in places:
            unlisted.append(entry)
            entry = flood.read_entry(entry)[-1]
        for entry in reversed(unlisted):
            node, cost, passage, parent = flood.read_entry(entry)
            places[entry] = len(entries)
            entries.append((*nodes.cell(node), cost, passage, places[parent]))
    refused = [nodes.cell(node) for node in flood.reached() if flood.is_refused(node)]
    return {"entries": entries, "stops": [places[entry] for entry in stops], "refused": refused}
