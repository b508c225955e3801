"""The strongly connected components of a directed graph: the sets of vertices that all lead to each other.

After Tarjan, "Depth-First Search and Linear Graph Algorithms", 1972.

Invariant: a component is numbered only after all those that it leads to. So no edge leads to a higher number.
"""

from array import array

from gridstar._core.arrays import integers


class Components:
    def find(self, first_edge: "array[int]", targets: "array[int]") -> None:
        """The edges of vertex `v` are those from `first_edge[v]` up to `first_edge[v + 1]`."""
        vertices = len(first_edge) - 1
        self.first_edge, self.targets = first_edge, targets
        self.count = 0
        self.component_of = integers("i", -1, vertices)
        # The edges that leave each component, in the same form.
        self.first_onward, self.onward = integers("i", 0, vertices + 1), integers("i", 0, len(targets))
        # `waiting` stacks the vertices that have no component yet. `low` is the lowest place in that stack, counted
        # from 1, that a vertex is known to lead to.
        self.waiting, self.low = integers("i", 0, vertices), integers("i", 0, vertices)
        self.next_edges = integers("i", 0, vertices)  # for each vertex on the way down to the present one
        self.way_down = integers("i", 0, vertices)
        self.height = self.depth = 0
        for root in range(vertices):
            if not self.low[root]:
                self._descend_to(root)
            while self.depth:
                self._take_a_step(self.way_down[self.depth - 1], self.next_edges[self.depth - 1])

    def _descend_to(self, vertex: int) -> None:
        self.way_down[self.depth], self.next_edges[self.depth] = vertex, self.first_edge[vertex]
        self.depth += 1
        self.waiting[self.height] = vertex
        self.height += 1
        self.low[vertex] = self.height

    def _take_a_step(self, vertex: int, edge: int) -> None:
        if edge == self.first_edge[vertex + 1]:
            self.depth -= 1
            if self.waiting[self.low[vertex] - 1] == vertex:
                self._close_component(self.low[vertex] - 1)
        elif not self.low[self.targets[edge]]:
            self._descend_to(self.targets[edge])  # the edge is looked at again on the way back
        else:
            if self.component_of[self.targets[edge]] < 0:
                self.low[vertex] = min(self.low[vertex], self.low[self.targets[edge]])
            self.next_edges[self.depth - 1] += 1

    def _close_component(self, bottom: int) -> None:
        """It is the top of the stack, down to this place."""
        for place in range(bottom, self.height):
            self.component_of[self.waiting[place]] = self.count
        filled = self.first_onward[self.count]
        for place in range(bottom, self.height):
            for edge in range(self.first_edge[self.waiting[place]], self.first_edge[self.waiting[place] + 1]):
                if self.component_of[self.targets[edge]] != self.count:
                    self.onward[filled] = self.component_of[self.targets[edge]]
                    filled += 1
        self.count += 1
        self.first_onward[self.count], self.height = filled, bottom
