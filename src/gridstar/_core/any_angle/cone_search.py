"""A* over cones of sight, which spread from room to room and start afresh in the shadow of each corner they see.

After Cui, Harabor and Grastien, "Compromise-free Pathfinding on a Navigation Mesh" (Polyanya), IJCAI 2017.

    root o . _                      the root's cone lights all above the line
              ` - . c
            ########| ` - . _       the corner's cone lights its shadow, from the wall's face round to the line
            ########|  shadow

Invariant: every ray of a cone is clear from its root to its room, and its key is no more than the length of any route
that follows one of them. The search ends, because rays only move away from their root, and a corner casts a new cone
only when it is reached by a shorter route than before.
"""

from gridstar._core.any_angle.cone_queue import ConeQueue
from gridstar._core.any_angle.corner_views import CornerViews
from gridstar._core.any_angle.corner_visits import CornerVisits
from gridstar._core.any_angle.hitbox import Hitbox
from gridstar._core.any_angle.room_mesh import CORNER_ROOMS, RoomMesh
from gridstar._core.any_angle.room_sweep import MOST_SEEN, RAY_WIDTH, RoomSweep
from gridstar._core.any_angle.sights import A_CORNER, FLATTEST, STEEPEST, swapped_heading
from gridstar._core.intrinsics import INF, without_gil

FIRST_CHECKPOINT = 256  # after so many cones, and each time that they quadruple, the search takes stock
SURELY_SHORTER = 0.9999999999999  # a share of a length that rounding cannot explain
CLEAR_LEAD = 1e-6  # in cells: more than the slots' hairs can explain


class ConeSearch:
    def __init__(self, mesh: RoomMesh, hitbox: Hitbox) -> None:
        self.mesh = mesh
        self.hitbox = hitbox
        self.sweep = RoomSweep(mesh, hitbox)
        self.views = CornerViews(self.sweep)
        self.queue = ConeQueue()
        self.visits = CornerVisits(mesh)
        self.start, self.goal = [0.0, 0.0], [0.0, 0.0]
        self.start_room = self.goal_room = self.goal_chunk = self.visit = self.last_visit = 0
        self.followed = self.checkpoint = 0
        self.so_far = self.shortest = 0.0

    def place(self, start: tuple[float, float], goal: tuple[float, float], size: tuple[float, float]) -> None:
        """Takes a query, in world units. An end's room is 0 if the box cannot stand there."""
        self.hitbox.resize(0, size[0], self.mesh.span[0])
        self.hitbox.resize(1, size[1], self.mesh.span[1])
        self.goal_room = self._stand_at(goal[0], goal[1])
        self.goal[0], self.goal[1] = self.start[0], self.start[1]
        self.start_room = self._stand_at(start[0], start[1])

    def _stand_at(self, x: float, y: float) -> int:
        for choice in range(4):
            column, row = self.hitbox.slot_at(0, x, choice & 1), self.hitbox.slot_at(1, y, choice >> 1)
            room = self.mesh.room_at(column, row)
            if room:
                self.start[0], self.start[1] = self.hitbox.inside(0, x, column), self.hitbox.inside(1, y, row)
                return room
        return 0

    def run(self) -> bool:
        """Whether there is a route. Both ends have rooms."""
        self.last_visit = self.followed = 0
        if self.start_room == self.goal_room:
            return True
        self.queue.clear()
        self.visits.clear()
        self.checkpoint = FIRST_CHECKPOINT
        self.views.forget_if_full()
        self.shortest, self.goal_chunk = INF, self.mesh.chunk_of(self.goal_room)
        self._make_space()
        for side in range(4):  # the four quarters of the plane
            self.queue.add(self.start_room, 0, side + 4 * ((side + 1) & 3), FLATTEST, STEEPEST, 0.0)
        while True:
            with without_gil:
                is_done = self._advance()
            if is_done:
                return self.shortest < INF
            if self.followed == self.checkpoint:
                self.checkpoint *= 4
                pocket = self.mesh.rooms_joined_to(self.goal_room, self.followed // 32)
                if pocket and self.start_room not in pocket:
                    return False
                if self.visits.count > 8 * self.visits.corner_count:  # the buckets' rough order is doing harm
                    self.queue.frontier.become_exact()
            self._make_space()
            self.mesh.built(self.queue.cones.thing(self.queue.first))

    def _make_space(self) -> None:
        self.views.make_space()
        self.queue.make_space(self._most_added())
        self.visits.make_space(self._most_added())

    def _most_added(self) -> int:
        """By following one cone."""
        return max(MOST_SEEN, self.views.longest)

    def _advance(self) -> bool:
        """Returns False if the first cone must wait for a checkpoint, for memory or for its chunk."""
        while self.queue.has_first(self.shortest):
            if self.followed == self.checkpoint:
                return False
            self.visit = self.queue.first_visit()
            if not self.visits.is_beaten(self.visit) and not self._follow(self.queue.first):
                return False
            self.queue.drop_first()
        return True

    def _follow(self, cone: int) -> bool:
        room, heading = self.mesh.entered(self.queue.cones.thing(cone)), self.queue.cones.heading(cone)
        self.so_far, corner = self.visits.lengths[self.visit], self.visits.corners[self.visit]
        if corner:
            self.sweep.stand_on(corner)
        else:
            self.sweep.root[0], self.sweep.root[1] = self.start[0], self.start[1]
        # Views know nothing of the goal, so its chunk is crossed room by room.
        view = 0
        is_fresh = corner != 0 and room == self.mesh.records[corner + CORNER_ROOMS + (heading & 1)]
        if is_fresh and not self.mesh.holds(self.goal_chunk, corner):
            view = self.views.view(corner, heading)
            if not view:
                return False
        if not (room and self.queue.cones.has_space(self._most_added()) and self.visits.has_space(self._most_added())):
            return False
        self.followed += 1
        if view:
            self._recall(view, heading, self.queue.cones.steep(cone))
        else:
            self._cross(room, heading, self.queue.cones.flat(cone), self.queue.cones.steep(cone))
        return True

    def _cross(self, room: int, heading: int, flat: float, steep: float) -> None:
        if room == self.goal_room:
            self._look_for_goal(heading, flat, steep)
        self.sweep.across(room, heading, flat, steep)
        for index in range(self.sweep.seen.count):
            thing, heading = self.sweep.seen.thing(index), self.sweep.seen.heading(index)
            flat, steep = self.sweep.seen.flat(index), self.sweep.seen.steep(index)
            if heading == A_CORNER:
                self._reach(thing, self.so_far + self.sweep.seen.distance(index))
            elif self.sweep.seen.count == 1 and thing > 0:  # going straight on is cheaper than working out a key
                self.queue.add(thing, self.visit, heading, flat, steep, 0.0)
            else:
                self._go_through(thing, heading, flat, steep, self.sweep.seen.distance(index))

    def _recall(self, view: int, face: int, limit: float) -> None:
        """Takes what a corner's view holds between its face and a slope."""
        index = view + 1
        while self.views.has_sight(index) and self.views.sights.flat(index) <= limit:
            thing, distance = self.views.sights.thing(index), self.views.sights.distance(index)
            if self.views.sights.heading(index) == A_CORNER:
                self._reach(thing, self.so_far + distance)
            else:
                flat, steep = self.views.sights.flat(index), min(self.views.sights.steep(index), limit)
                if self.views.sights.heading(index) == face:
                    self._go_through(thing, face, flat, steep, distance)
                else:
                    self._go_through(thing, swapped_heading(face), 1 / steep, 1 / flat, distance)
            index += 1

    def _look_for_goal(self, heading: int, flat: float, steep: float) -> None:
        ahead, aside = self._to_goal(heading & 3), self._to_goal(heading >> 2)
        if ahead > 0 and flat * ahead - RAY_WIDTH <= aside <= steep * ahead + RAY_WIDTH:
            length = self.so_far + self.hitbox.length(heading & 1, ahead, aside)
            if length < self.shortest:
                self.shortest, self.last_visit = length, self.visit

    def _go_through(self, target: int, heading: int, flat: float, steep: float, ahead: float) -> None:
        """The key is the shortest way to the goal that touches the lit part of the door, were there no walls."""
        beyond, aside = abs(self._to_goal(heading & 3) - ahead), self._to_goal(heading >> 2)
        touch = min(max(aside / (ahead + beyond), flat), steep) * ahead
        rest = self.hitbox.length(heading & 1, ahead, touch) + self.hitbox.length(heading & 1, beyond, aside - touch)
        key = self.so_far + rest
        if key < self.shortest:
            self.queue.add(target, self.visit, heading, flat, steep, key)

    def _reach(self, corner: int, length: float) -> None:
        shortest = self.visits.shortest_to(corner) * SURELY_SHORTER
        if length >= shortest:
            return
        face = self.sweep.face_to_turn_round(corner)
        if face < 0:  # it cannot turn here, so it may rule out longer routes, but not an equal one that can
            if length + CLEAR_LEAD < shortest:
                self.visits.add(corner, self.visit, length + CLEAR_LEAD)
            return
        x, y = self.sweep.coordinate(0, corner), self.sweep.coordinate(1, corner + 1)
        key = length + self.hitbox.length(0, self.goal[0] - x, self.goal[1] - y)
        room, steep = self.mesh.records[corner + CORNER_ROOMS + (face & 1)], self.sweep.slope_to(corner, face, 0.0)
        self.queue.add(room, self.visits.add(corner, self.visit, length), face, FLATTEST, steep, key)

    def _to_goal(self, side: int) -> float:
        return (self.goal[side & 1] - self.sweep.root[side & 1]) * (1 - (side & 2))
