"""Gives each mover a point to head for, and notes who needs a new route.

Invariant: a mover aims again well before it gets to its point, and only a share of all do so in one tick.
"""

from typing import Any

from gridstar._core.geometry.lattice import NOWHERE
from gridstar._core.intrinsics import INF, square_root, truncated
from gridstar._core.swarm.intents import IS_QUEUEING
from gridstar._core.swarm.lookahead import OUT_OF_SIGHT, Lookahead
from gridstar._core.swarm.movers import (
    CHASE,
    FLEE,
    NO_AIM,
    NOBODY,
    OVERLAPPING,
    ROUTE_END,
    TARGET_IN_SIGHT,
    VACANT,
    WAYPOINT,
    Movers,
)
from gridstar._core.swarm.routes import Basin, Guide, Track
from gridstar._core.swarm.terrain import Terrain
from gridstar._core.swarm.walls import Walls

SHORTEST_WAIT = 3  # in ticks between two aims
IDLE_WAIT = 15
LONGEST_WAIT = 40
SLOWED = 0.8  # as a share of its pace


class Navigator:
    def __init__(self, movers: Movers, walls: Walls) -> None:
        self.movers, self.walls = movers, walls
        self.guides: list[Any] = []
        self.tracks: list[Track | None] = []
        """Both are by slot. Each mover that follows a route has a `Guide`."""
        self.edition = 0
        """It grows with each batch of edits."""
        self.next_to_aim = self.next_to_plan = 0
        self.may_want_routes = False
        self.ahead = Lookahead()

    def make_room(self, count: int) -> None:
        while len(self.guides) < count:
            self.guides.append(None)
            self.tracks.append(None)

    def forget_route(self, slot: int) -> None:
        self.guides[slot] = self.tracks[slot] = None

    def resettle(self, terrain: Terrain) -> None:
        """After an edit, moves each mover on this terrain out of the walls."""
        movers, walls = self.movers, self.walls
        for slot in range(movers.count):
            if movers.order[slot] != VACANT and movers.terrain[slot] == terrain.number:
                terrain.settle(movers.radius[slot], movers.x[slot], movers.y[slot])
                if walls.x != movers.x[slot] or walls.y != movers.y[slot]:
                    movers.put(slot, walls.x, walls.y)
                terrain.settle(movers.radius[slot], movers.last_x[slot], movers.last_y[slot])
                if walls.x != movers.last_x[slot] or walls.y != movers.last_y[slot]:
                    movers.last_x[slot], movers.last_y[slot] = movers.x[slot], movers.y[slot]
                if movers.aim[slot] == ROUTE_END and not movers.resting[slot]:
                    movers.aim[slot] = WAYPOINT  # it must look again before it may arrive

    def place(self, slot: int, terrain: Terrain, x: float, y: float) -> bool:
        """Returns whether that has changed anything."""
        movers, walls = self.movers, self.walls
        terrain.settle(movers.radius[slot], x, y)
        dx, dy = walls.x - movers.x[slot], walls.y - movers.y[slot]
        if not dx and not dy and walls.x == movers.last_x[slot] and walls.y == movers.last_y[slot]:
            return False
        movers.put(slot, walls.x, walls.y)
        self.tracks[slot] = None
        if dx * dx + dy * dy > 4 * walls.tile * walls.tile:
            for other in range(movers.count):
                if movers.target[other] == slot:
                    movers.ticks_to_aim[other] = 0
        return True

    def next_without_route(self) -> int:
        """They take turns. It is NOBODY once all are served."""
        movers = self.movers
        for _ in range(movers.count):
            slot = self.next_to_plan if self.next_to_plan < movers.count else 0
            self.next_to_plan = slot + 1
            if movers.wants_route[slot]:
                movers.wants_route[slot] = movers.ticks_to_aim[slot] = 0
                if movers.is_routed(slot) and not self.has_route(slot):
                    return slot
        self.may_want_routes = False
        return NOBODY

    def node_of(self, slot: int) -> int:
        guide: Guide = self.guides[slot]
        self.walls.select(guide.terrain.number, self.movers.radius[slot])
        return guide.terrain.node_at(self.movers.x[slot], self.movers.y[slot])

    def goal_of(self, slot: int) -> int:
        guide: Guide = self.guides[slot]
        movers, target = self.movers, self.movers.target[slot]
        self.walls.select(guide.terrain.number, movers.radius[slot])
        self.goal_x = movers.goal_x[slot] if target == NOBODY else movers.x[target]
        self.goal_y = movers.goal_y[slot] if target == NOBODY else movers.y[target]
        return guide.locate(self.goal_x, self.goal_y, self.edition)

    def has_open_goal(self, slot: int) -> bool:
        guide: Guide = self.guides[slot]
        return self.goal_of(slot) == guide.terrain.node_at(self.goal_x, self.goal_y)

    def has_route(self, slot: int) -> bool:
        """One that is not stale."""
        guide, track, goal = self.guides[slot], self.tracks[slot], self.goal_of(slot)
        if guide.goal == goal and guide.edition == self.edition:
            if self.movers.order[slot] == FLEE or self._basin_at(guide, self.node_of(slot)) is not None:
                return True
        elif guide.basins:
            return False
        return track is not None and track.goal == goal and track.edition == self.edition

    def _basin_at(self, guide: Guide, node: int) -> Basin | None:
        if guide.edition == self.edition:
            for basin in guide.basins:
                if basin.cost_at(node) < INF:
                    return basin
        return None

    def aim_those_due(self) -> None:
        movers = self.movers
        slot, turns = self.next_to_aim, 48 + (movers.count >> 3)
        for _ in range(movers.count):
            slot = slot + 1 if slot + 1 < movers.count else 0
            if movers.ticks_to_aim[slot] == 0 and movers.is_routed(slot):
                self._aim(slot)
                turns -= 1
                if turns == 0:
                    self.next_to_aim = slot
                    return

    def _aim(self, slot: int) -> None:
        movers, ahead, guide, track = self.movers, self.ahead, self.guides[slot], self.tracks[slot]
        movers.ticks_to_aim[slot] = SHORTEST_WAIT
        goal = self.goal_of(slot)
        ahead.begin(guide.terrain, movers.x[slot], movers.y[slot])
        basin = self._basin_at(guide, ahead.node)
        if (basin is None or guide.goal != goal) and not movers.wants_route[slot] and not self.has_route(slot):
            self._ask_for_route(slot)  # it will mostly come in a tick, so the present aim is better than a stale route
            return
        if basin is not None:
            self.tracks[slot] = None
            ahead.descend(basin, guide.goal)
            index = self._head_along(slot, guide)
            beyond = basin.cost_at(ahead.nodes[index]) / guide.terrain.graph.cost_range.cheapest()
            movers.beyond_aim[slot] = beyond - ahead.detour
            movers.floor_ahead[slot] = basin.cells_below(ahead.node) * self.walls.tile_width * self.walls.tile_height
        elif track is not None and len(track.nodes):
            ahead.follow(track)
            index = self._head_along(slot, guide)
            if index == OUT_OF_SIGHT:
                self.tracks[slot] = None
                self._ask_for_route(slot)
                return
            track.aimed = track.passed + index
            movers.beyond_aim[slot], movers.floor_ahead[slot] = len(track.nodes) - 1 - track.aimed - ahead.detour, 0.0
        else:
            if not movers.wants_route[slot]:  # it is out of danger, or waits for a way to open
                movers.aim[slot], movers.ticks_to_aim[slot] = NO_AIM, IDLE_WAIT
            return
        if ahead.link_end != NOWHERE and ahead.count == 1 and ahead.nodes[0] == ahead.node:
            self._take_link(slot, guide.terrain)

    def _ask_for_route(self, slot: int) -> None:
        self.movers.wants_route[slot] = 1
        self.may_want_routes = True

    def _head_along(self, slot: int, guide: Guide) -> int:
        """Aims at a point of the lookahead, and returns which."""
        movers, walls, ahead = self.movers, self.walls, self.ahead
        last = ahead.count - 1
        if ahead.is_whole and movers.order[slot] != FLEE:
            guide.terrain.put_in(ahead.nodes[last], self.goal_x, self.goal_y)
            ahead.end_at(walls.x, walls.y)
        index = ahead.furthest_in_sight()
        if index == OUT_OF_SIGHT:
            return index
        if index < last and self._is_in_a_throng(slot):
            ahead.swing_wide(index)
        movers.aim[slot] = WAYPOINT
        movers.aim_x[slot] = walls.left + ahead.xs[index] * walls.tile_width
        movers.aim_y[slot] = walls.top + ahead.ys[index] * walls.tile_height
        if index == last and ahead.is_whole and not movers.wants_route[slot]:
            movers.aim[slot] = ROUTE_END
            if movers.order[slot] != FLEE:
                movers.aim_x[slot], movers.aim_y[slot] = walls.x, walls.y
            if movers.order[slot] == CHASE and self._touches_target_at_aim(slot):
                movers.aim[slot] = TARGET_IN_SIGHT
        dx, dy = movers.aim_x[slot] - movers.x[slot], movers.aim_y[slot] - movers.y[slot]
        longest, third = LONGEST_WAIT + (slot & 15), square_root(dx * dx + dy * dy) / 3  # so that they fall out of step
        if movers.resting[slot] or third >= longest * movers.pace[slot]:
            movers.ticks_to_aim[slot] = longest
        else:
            movers.ticks_to_aim[slot] = max(truncated(third / movers.pace[slot]), SHORTEST_WAIT)
        return index

    def _is_in_a_throng(self, slot: int) -> bool:
        dx, dy, slow = self.movers.drift_x[slot], self.movers.drift_y[slot], SLOWED * self.movers.pace[slot]
        is_queueing = self.movers.contact[slot] & IS_QUEUEING != 0 and not self.movers.resting[slot]
        return is_queueing and dx * dx + dy * dy < slow * slow

    def _touches_target_at_aim(self, slot: int) -> bool:
        target = self.movers.target[slot]
        if target == NOBODY:
            return False
        dx, dy = self.movers.x[target] - self.movers.aim_x[slot], self.movers.y[target] - self.movers.aim_y[slot]
        return square_root(dx * dx + dy * dy) < OVERLAPPING * (self.movers.radius[slot] + self.movers.radius[target])

    def _take_link(self, slot: int, terrain: Terrain) -> None:
        if self.movers.pace[slot]:
            end, track, walls = self.ahead.link_end, self.tracks[slot], self.walls
            x = walls.left + (terrain.lattice.x_of(end) + 0.5) * walls.tile_width
            self.movers.put(slot, x, walls.top + (terrain.lattice.y_of(end) + 0.5) * walls.tile_height)
            if track is not None:
                track.passed = track.aimed = track.passed + 1
