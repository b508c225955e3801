"""Keeps a `RegionMap` through edits, from the first time that one is asked for.

Invariant: an edit only marks its chunks. Whichever query next wants the map mends it, under the lock, and until it is
done `ready` is None, so no other reads the labels.
"""

from threading import Lock

from gridstar._core.geometry.box import Box
from gridstar._core.tables.links import Links
from gridstar._core.tables.parts import Parts
from gridstar._core.tables.region_map import RegionMap
from gridstar._core.tables.steps import Steps

CHUNK_PRICE = 256  # mending a chunk takes as long as expanding about this many nodes
FREE_CHUNKS = 4  # as many as one small edit can mark


class Regions:
    def __init__(self, steps: Steps, links_out: Links, links_in: Links) -> None:
        self.steps = steps
        self.links_out, self.links_in = links_out, links_in
        self.lock = Lock()
        self.ready: RegionMap | None = None
        self.latest: RegionMap | None = None

    def touch(self, box: Box) -> None:
        """The box holds each node whose steps have changed, or where the unit has come or ceased to fit."""
        self.ready = None
        if self.latest is not None:
            self.latest.parts.touch(box)

    def touch_node(self, node: int) -> None:
        """A link from the node has changed."""
        self.ready = None
        if self.latest is not None:
            self.latest.parts.edited.add(self.latest.parts.chunk_of(node))

    def current(self) -> RegionMap:
        if self.ready is None:
            with self.lock:
                if self.ready is None:
                    self.ready = self.latest = self._mended()
        return self.ready

    def if_worth(self, expanded: int) -> RegionMap | None:
        """The map, unless bringing it up to date would take longer than a search that has got this far."""
        if self.ready is not None:
            return self.ready
        latest = self.latest
        if latest is None:  # only a search over turns gets so far: the others end first, and most end well
            return self.current() if expanded > self.steps.lattice.area else None
        return self.current() if len(latest.parts.edited) <= FREE_CHUNKS + expanded // CHUNK_PRICE else None

    def _mended(self) -> RegionMap:
        latest, self.latest = self.latest, None  # if this is cut short, the next one starts afresh
        parts = Parts(self.steps, self.links_out, self.links_in) if latest is None else latest.parts
        if parts.mend() or latest is None or (self.links_out.count and not len(latest.floor_of_part)):
            return RegionMap(parts)
        return latest
