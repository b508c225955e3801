"""The navigation mesh for boxes of one span: rooms, the *doors* between them, and the corners of walls.

It is made of slots and lines (see hitbox.py), so all boxes that need the same number of cells share it. It is built a
chunk at a time, when a search gets there. Rooms, doors and corners are records in one array, known by where they start.

Invariant: no chunk refers to another's records, so each can be made again alone. A door out of a chunk names a
doorstep of the next one, whose own doors lead on. Two chunks share the slot in which their border runs, so no corner
lies on a border.
"""

from gridstar._core.any_angle.room_cutter import SOLID_SLOT, RoomCutter
from gridstar._core.arrays import integers, lengthened
from gridstar._core.geometry.box import Box
from gridstar._core.intrinsics import without_gil
from gridstar._core.tables.steps import Steps

CHUNK_SLOTS = 128

# A room starts with the line of each side.
ROOM_DOORS = 4  # where each side's doors start, and where the last side's end
ROOM_RECORD = 9
# A door starts with the lines of its two ends, the lower first.
DOOR_CORNERS = 2  # the corner at each end, or 0
DOOR_TARGET = 4  # a room, or `~(4 * chunk + side)` for a doorstep
DOOR_RECORD = 5
# A corner starts with its line on each axis.
CORNER_ROOMS = 2  # the room beside the wall's face that runs along each axis
CORNER_VIEWS = 4  # the view from each of those faces, or 0
CORNER_VISIT = 6
CORNER_RECORD = 7


class RoomMesh:
    def __init__(self, steps: Steps, span_x: int, span_y: int) -> None:
        self.span = [span_x, span_y]
        self.slots = [2 * (steps.lattice.width - span_x) + 1, 2 * (steps.lattice.height - span_y) + 1]
        self.chunks_across = self.slots[0] // CHUNK_SLOTS + 1
        chunks = self.chunks_across * (self.slots[1] // CHUNK_SLOTS + 1)
        self.starts = integers("i", 0, chunks)
        self.capacities = integers("i", 0, chunks)
        self.room_counts = integers("i", 0, chunks)  # 0 until the chunk is built
        self.records = integers("i", 0, 1)
        self.used = 1
        columns, rows = min(self.slots[0], CHUNK_SLOTS + 1), min(self.slots[1], CHUNK_SLOTS + 1)
        self.cutter = RoomCutter(steps, span_x, span_y, columns, rows)
        self.first_slot = [0, 0]
        self.corner_numbers = integers("h", 0, self.cutter.stride * (rows + 1))

    def forget(self, edited: Box) -> None:
        left, right = max(2 * (edited.left - self.span[0]), 0), min(2 * edited.right + 1, self.slots[0] - 1)
        top, bottom = max(2 * (edited.top - self.span[1]), 0), min(2 * edited.bottom + 1, self.slots[1] - 1)
        for row in range(top // CHUNK_SLOTS, bottom // CHUNK_SLOTS + 1):
            for column in range(left // CHUNK_SLOTS, right // CHUNK_SLOTS + 1):
                self.room_counts[row * self.chunks_across + column] = 0

    def doors(self, room: int, side: int) -> range:
        return range(self.records[room + ROOM_DOORS + side], self.records[room + ROOM_DOORS + side + 1], DOOR_RECORD)

    def rooms(self, chunk: int) -> range:
        """Those of a chunk that is ready, but for its doorsteps."""
        return range(
            self.starts[chunk] + 4 * ROOM_RECORD,
            self.starts[chunk] + self.room_counts[chunk] * ROOM_RECORD,
            ROOM_RECORD,
        )

    def wall_side(self, corner: int, axis: int) -> int:
        """Of the slots that meet at a corner, the solid one is odd both ways, as it covers the most cells."""
        return axis | (~self.records[corner + axis] & 2)

    def chunk_of(self, room: int) -> int:
        column, row = self.records[room + 2] // (2 * CHUNK_SLOTS), self.records[room + 3] // (2 * CHUNK_SLOTS)
        return row * self.chunks_across + column

    def holds(self, chunk: int, record: int) -> bool:
        return 0 <= record - self.starts[chunk] < self.capacities[chunk]

    def entered(self, target: int) -> int:
        """The room that a door leads to, or 0 if its chunk is not built."""
        if target > 0:
            return target
        return self.starts[~target >> 2] + (~target & 3) * ROOM_RECORD if self.room_counts[~target >> 2] else 0

    def room_at(self, x: int, y: int) -> int:
        """The room that holds a slot, or 0."""
        if not (0 <= x < self.slots[0] and 0 <= y < self.slots[1]):
            return 0
        chunk = y // CHUNK_SLOTS * self.chunks_across + x // CHUNK_SLOTS
        self.make_ready(chunk)
        for room in self.rooms(chunk):
            is_in_column = self.records[room + 2] <= 2 * x + 1 < self.records[room]
            if is_in_column and self.records[room + 3] <= 2 * y + 1 < self.records[room + 1]:
                return room
        return 0

    def rooms_joined_to(self, first: int, most_rooms: int) -> set[int]:
        """It is empty if there are more than so many."""
        flooded, waiting = {first}, [first]
        while waiting and len(flooded) <= most_rooms:
            room = waiting.pop()
            for side in range(4):
                for door in self.doors(room, side):
                    for ahead in self._rooms_behind(door, side):
                        if ahead not in flooded:
                            flooded.add(ahead)
                            waiting.append(ahead)
        return set() if waiting else flooded

    def _rooms_behind(self, door: int, side: int) -> list[int]:
        room, rooms = self.built(self.records[door + DOOR_TARGET]), []
        if self.records[door + DOOR_TARGET] > 0:
            return [room]
        for other in self.doors(room, side):
            if self.records[other] < self.records[door + 1] and self.records[door] < self.records[other + 1]:
                rooms.append(self.records[other + DOOR_TARGET])
        return rooms

    def built(self, target: int) -> int:
        """The room that a door leads to, whose chunk is built if need be."""
        if target < 0:
            self.make_ready(~target >> 2)
        return self.entered(target)

    def make_ready(self, chunk: int) -> None:
        if not self.room_counts[chunk]:
            self._build(chunk)

    def _build(self, chunk: int) -> None:
        left, top = chunk % self.chunks_across * CHUNK_SLOTS, chunk // self.chunks_across * CHUNK_SLOTS
        self.first_slot[0], self.first_slot[1] = left, top
        columns, rows = min(self.slots[0] - left, CHUNK_SLOTS + 1), min(self.slots[1] - top, CHUNK_SLOTS + 1)
        with without_gil:
            self.cutter.cut(left, top, columns, rows)
            corners = self._number_corners()
        # Rooms and doors are a planar graph, which has fewer than three edges a node.
        self._reserve(chunk, self.cutter.count * (ROOM_RECORD + 6 * DOOR_RECORD) + corners * CORNER_RECORD)
        door = self._corner(chunk, corners + 1)
        for index in range(self.cutter.count):
            door = self._write_room(chunk, index, door)
        self.room_counts[chunk] = self.cutter.count

    def _reserve(self, chunk: int, size: int) -> None:
        """A chunk that outgrows its place moves to one at least twice the size, so edits waste at most half."""
        if size <= self.capacities[chunk]:
            return
        size = max(size, 2 * self.capacities[chunk])
        if self.used + size >= 1 << 30:
            raise MemoryError("the mesh for any-angle paths has outgrown 4 GB")
        if self.used + size > len(self.records):
            self.records = lengthened(self.records, self.used + self.used // 2 + size)
        self.starts[chunk], self.capacities[chunk] = self.used, size
        self.used += size

    def _number_corners(self) -> int:
        """A corner is where four slots meet, and just one is solid. They count from 1."""
        for vertex in range(self.cutter.stride * (self.cutter.extent[1] + 1)):
            self.corner_numbers[vertex] = 0
        count = 0
        for vertex in range(16, 4 * self.cutter.count):  # of every room but the doorsteps
            room, is_left, is_top = vertex >> 2, vertex & 1, vertex >> 1 & 1
            x = self.cutter.bounds[4 * room + 2 * is_left] + 1 - is_left
            y = self.cutter.bounds[4 * room + 1 + 2 * is_top] + 1 - is_top
            is_inside = 0 < x < self.cutter.extent[0] and 0 < y < self.cutter.extent[1]
            is_new = is_inside and not self.corner_numbers[y * self.cutter.stride + x]
            if is_new and self._solid_in_row(x, y - 1) + self._solid_in_row(x, y) == 1:
                count += 1
                self.corner_numbers[y * self.cutter.stride + x] = count
        return count

    def _solid_in_row(self, x: int, y: int) -> int:
        return (self.cutter.owner(x - 1, y) == SOLID_SLOT) + (self.cutter.owner(x, y) == SOLID_SLOT)

    def _write_room(self, chunk: int, index: int, door: int) -> int:
        """Its doors go from `door` on. Returns where they end."""
        room = self.starts[chunk] + index * ROOM_RECORD
        for side in range(4):
            axis = side & 1
            across = self.cutter.bounds[4 * index + side] + (1 if side < 2 else 0)
            self.records[room + side] = self._line(axis, across)
            self.records[room + ROOM_DOORS + side] = door
            if index < 4 and side != index ^ 2:
                continue
            before = SOLID_SLOT
            for along in self.cutter.beside(index, side):
                owner = self.cutter.owner_beyond(index, side, along)
                if owner != SOLID_SLOT and (owner >= 4 or self._has_neighbor(side)):
                    if owner != before:
                        self._write_end(chunk, door, 0, axis, across, along)
                        self.records[door + DOOR_TARGET] = self._target(chunk, owner)
                        door += DOOR_RECORD
                    self._write_end(chunk, door - DOOR_RECORD, 1, axis, across, along + 1)
                before = owner
        self.records[room + ROOM_DOORS + 4] = door
        return door

    def _write_end(self, chunk: int, door: int, end: int, axis: int, across: int, along: int) -> None:
        x, y = along if axis else across, across if axis else along
        number = self.corner_numbers[y * self.cutter.stride + x]
        self.records[door + end] = self._line(1 - axis, along)
        self.records[door + DOOR_CORNERS + end] = self._write_corner(chunk, number, x, y) if number else 0

    def _write_corner(self, chunk: int, number: int, x: int, y: int) -> int:
        corner, start = self._corner(chunk, number), self.starts[chunk]
        self.records[corner], self.records[corner + 1] = self._line(0, x), self._line(1, y)
        self.records[corner + CORNER_ROOMS] = start + self.cutter.owner((x - 1) | 1, y & ~1) * ROOM_RECORD
        self.records[corner + CORNER_ROOMS + 1] = start + self.cutter.owner(x & ~1, (y - 1) | 1) * ROOM_RECORD
        for field in range(CORNER_VIEWS, CORNER_RECORD):
            self.records[corner + field] = 0
        return corner

    def _corner(self, chunk: int, number: int) -> int:
        return self.starts[chunk] + self.cutter.count * ROOM_RECORD + (number - 1) * CORNER_RECORD

    def _line(self, axis: int, slot: int) -> int:
        """Where a slot of the chunk begins."""
        if slot <= 0 or slot > CHUNK_SLOTS:
            return 2 * (self.first_slot[axis] + (CHUNK_SLOTS if slot > 0 else 0)) + 1
        return 2 * (self.first_slot[axis] + slot)

    def _has_neighbor(self, side: int) -> bool:
        return self.first_slot[side & 1] > 0 if side & 2 else self.cutter.extent[side] > CHUNK_SLOTS

    def _target(self, chunk: int, owner: int) -> int:
        if owner >= 4:
            return self.starts[chunk] + owner * ROOM_RECORD
        neighbor = chunk + (1 - (owner & 2)) * (self.chunks_across if owner & 1 else 1)
        return ~(4 * neighbor + (owner ^ 2))
