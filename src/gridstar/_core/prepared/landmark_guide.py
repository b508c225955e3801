"""Lends landmarks to each search, until an edit makes some move cheaper than it was when they were measured.

Invariant: while they are valid, no move of `graph` is cheaper than in the tables that it keeps of the copy.
"""

from typing import Any

from gridstar._core.geometry.box import Box
from gridstar._core.search.searcher import TURNING, Searcher
from gridstar._core.tables.accelerator import Accelerator
from gridstar._core.tables.graph import Graph
from gridstar._core.tables.landmarks import Landmarks


class LandmarkGuide(Accelerator):
    def __init__(self, landmarks: Landmarks, copy: Graph, graph: Graph, heir: Accelerator, leads: bool) -> None:
        """The landmarks were measured on `copy`. The `heir` takes over once they no longer hold.

        Unless the guide `leads`, the heir has all searches from the start, but for those that mind turns.
        """
        self.landmarks = landmarks
        self.old_steps, self.old_links = copy.steps, copy.links_out
        self.graph = graph
        self.heir = heir
        self.leads = leads

    def touch(self, box: Box) -> None:
        for y in box.rows():
            for node in box.row(y):
                self.touch_node(node)

    def touch_node(self, node: int) -> None:
        self.heir.touch_node(node)
        if self.landmarks.is_valid and self._has_cheaper_move(node):
            self.landmarks.clear()
            self.old_steps, self.old_links = self.graph.steps, self.graph.links_out  # which frees the copy's

    def _has_cheaper_move(self, node: int) -> bool:
        if self.graph.steps.costs[node] < self.old_steps.costs[node]:
            return True
        if self.graph.steps.masks[node] & ~self.old_steps.masks[node]:
            return True
        for way in range(8 if self.old_steps.has_tolls else 0):
            is_legal = self.graph.steps.masks[node] >> way & 1
            if is_legal and self.graph.steps.toll(node, way) < self.old_steps.toll(node, way):
                return True
        for link in self.graph.links_out.leaving(node):
            if self.graph.links_out.costs[link] < self.old_links.cost_between(node, self.graph.links_out.targets[link]):
                return True
        return False

    def speed_up(self, search: Any, start: int) -> None:
        self._guide(search, start)

    def _guide(self, search: Searcher, start: int) -> None:
        if self.landmarks.is_valid and (self.leads or search.expander == TURNING or search.keeps_ties):
            search.estimate.use_landmarks(self.landmarks, search.marks)
        else:
            self.heir.speed_up(search, start)
