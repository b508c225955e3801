"""The nearest place to a position where a box fits, or where it can get to.

Invariant: `x` and `y` are the nearest place in the rooms considered so far, and of equals the lowest. So the answer
does not depend on the order in which the mesh was built.
"""

from gridstar._core.any_angle.cone_search import ConeSearch
from gridstar._core.any_angle.room_mesh import CHUNK_SLOTS
from gridstar._core.intrinsics import INF

FACE_GAP = 1e-6  # in cells: a box with no width stops this short of a wall, so that its side of it is plain


class NearestPlace:
    def __init__(self, search: ConeSearch, x: float, y: float) -> None:
        """The search has been given a query, and so its box."""
        self.search, self.mesh, self.hitbox = search, search.mesh, search.hitbox
        self.wanted = [x, y]
        self.room, self.x, self.y, self.gap = 0, 0.0, 0.0, INF

    def that_fits(self) -> tuple[float, float] | None:
        self._look_outside(set())
        return (self.x, self.y) if self.room else None

    def from_start(self, start: tuple[float, float]) -> tuple[float, float]:
        """Floods of a growing size rule out nearer pockets, or find that the start itself lies in one."""
        pockets: set[int] = set()
        cut_off, most_rooms = 0, 16
        while True:
            own = self.mesh.rooms_joined_to(self.search.start_room, most_rooms)
            if own:
                self.gap = INF
                for room in own:
                    self._consider(room)
                return self.x, self.y
            self._look_outside(pockets)
            pocket = self.mesh.rooms_joined_to(self.room, most_rooms)
            if not pocket and self.room != cut_off:
                self.search.place(start, (self.x, self.y), (self.hitbox.size[0], self.hitbox.size[1]))
                if self.search.goal_room and self.search.run():
                    return self.x, self.y
                cut_off = self.room
            pockets.update(pocket)
            most_rooms *= 2

    def _look_outside(self, pockets: set[int]) -> None:
        """Goes through rings of chunks, until one has none that is near enough."""
        self.room, self.gap = 0, INF
        home_x, home_y, ring, goes_on = self._home_chunk(0), self._home_chunk(1), 0, True
        while goes_on:
            goes_on = False
            for row in range(max(home_y - ring, 0), min(home_y + ring, self.mesh.slots[1] // CHUNK_SLOTS) + 1):
                for column in range(max(home_x - ring, 0), min(home_x + ring + 1, self.mesh.chunks_across)):
                    if max(abs(column - home_x), abs(row - home_y)) == ring and self._is_near(column, row):
                        goes_on = True
                        self._look_in(row * self.mesh.chunks_across + column, pockets)
            ring += 1

    def _home_chunk(self, axis: int) -> int:
        return min(max(self.hitbox.slot_at(axis, self.wanted[axis], 0), 0), self.mesh.slots[axis] - 1) // CHUNK_SLOTS

    def _is_near(self, column: int, row: int) -> bool:
        lines = 2 * CHUNK_SLOTS
        x, y = (
            self._between(0, lines * column, lines * column + lines, 0.0),
            self._between(1, lines * row, lines * row + lines, 0.0),
        )
        return self._gap_to(x, y) <= self.gap

    def _look_in(self, chunk: int, pockets: set[int]) -> None:
        self.mesh.make_ready(chunk)
        for room in self.mesh.rooms(chunk):
            if not pockets or room not in pockets:
                self._consider(room)

    def _consider(self, room: int) -> None:
        x, y = self._in_room(0, room), self._in_room(1, room)
        gap = self._gap_to(x, y)
        if gap < self.gap or (gap == self.gap and (y < self.y or (y == self.y and x < self.x))):
            self.room, self.x, self.y, self.gap = room, x, y, gap

    def _in_room(self, axis: int, room: int) -> float:
        inset = max(max(FACE_GAP, 2 * self.hitbox.slack) * self.hitbox.tile[axis] - self.hitbox.size[axis], 0.0)
        return self._between(axis, self.mesh.records[room + 2 + axis], self.mesh.records[room + axis], inset)

    def _between(self, axis: int, low_line: int, high_line: int, inset: float) -> float:
        """The nearest position between two lines of the mesh."""
        low, high = self.hitbox.position(axis, low_line), self.hitbox.position(axis, high_line)
        inset = min(inset, (high - low) / 2)
        return min(max(self.wanted[axis], low + inset), high - inset)

    def _gap_to(self, x: float, y: float) -> float:
        across, down = (x - self.wanted[0]) / self.hitbox.tile[0], (y - self.wanted[1]) / self.hitbox.tile[1]
        return self.hitbox.length(0, across, down)
