"""For each unit, the turns from every spot to its goal. It serves where all moves cost the same.

Each table is a breadth-first flood from the goal, which goes only a little further than it has been asked about.
Invariant: a spot within `radii[unit]` turns of the goal has the level `1 + turns % LEVEL_COUNT`, and any other has 0.
So 16 bits serve for routes of any length, since callers ask only how two spots next to each other differ.
"""

from array import array

from gridstar._core.arrays import integers
from gridstar._core.groups.road_map import RoadMap
from gridstar._core.intrinsics import INF

LEVEL_COUNT = 0xFFFF
_FLOODED_ALL = 0x7FFFFFFF  # in the place of a radius
_FLOOD_MARGIN = 8  # turns: going on with a flood means finding its edge again, so it should be rare


class TurnTables:
    def __init__(self, roads: RoadMap, goals: list[int]) -> None:
        self.roads = roads
        self.goals = array("i", goals)
        self.levels = integers("H", 0, len(goals) * roads.size)
        self.radii = integers("i", 0, len(goals))
        self.queue = integers("i", 0, roads.size if goals else 0)
        self.flooded = 0

    def measure(self, unit: int, start: int) -> int:
        """Begins a unit's table. Returns the turns from its start to its goal, or -1 if there is no way."""
        self.levels[unit * self.roads.size + self.goals[unit]] = 1
        return self._flood(unit, start)

    def loss(self, unit: int, spot: int, target: int) -> float:
        level = self._level(unit, target)
        if level == 0:
            return INF
        loss = level + 1 - self._level(unit, spot)
        return loss + LEVEL_COUNT if loss < 0 else loss - LEVEL_COUNT if loss >= LEVEL_COUNT else loss

    def _level(self, unit: int, spot: int) -> int:
        if self.levels[unit * self.roads.size + spot] == 0 and self.radii[unit] != _FLOODED_ALL:
            self._flood(unit, spot)
        return self.levels[unit * self.roads.size + spot]

    def _flood(self, unit: int, wanted: int) -> int:
        """Floods on past a spot. Returns the turns from there to the goal, or -1 if there is no way."""
        table, radius = unit * self.roads.size, self.radii[unit]
        head, tail, turns = 0, self._queue_edge(unit), -1
        while head < tail:
            if turns < 0 and self.levels[table + wanted]:
                turns = radius
            if turns >= 0 and radius >= turns + _FLOOD_MARGIN + (turns >> 4):
                break
            radius += 1
            head, tail = tail, self._spread(table, head, tail, 1 + radius % LEVEL_COUNT)
        self.radii[unit] = radius if head < tail else _FLOODED_ALL
        self.flooded += tail
        return turns

    def _queue_edge(self, unit: int) -> int:
        """Queues the spots that the flood reached last, and returns their number."""
        if self.radii[unit] == 0:
            self.queue[0] = self.goals[unit]
            return 1
        table, level, count = unit * self.roads.size, 1 + self.radii[unit] % LEVEL_COUNT, 0
        for spot in range(self.roads.size):
            if self.levels[table + spot] == level:
                self.queue[count] = spot
                count += 1
        return count

    def _spread(self, table: int, head: int, tail: int, level: int) -> int:
        """Gives a level to the new spots that lead to queued ones, and queues them. Returns the queue's new end."""
        end = tail
        for index in range(head, tail):
            spot = self.queue[index]
            for move in self.roads.entries(spot):
                source = self.roads.entry_spots[move]
                if self.levels[table + source] == 0:
                    self.levels[table + source] = level
                    self.queue[end] = source
                    end += 1
        return end
