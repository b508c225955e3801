@cython.final
cdef class RoomMesh:
    cdef int[2] span, slots, first_slot
    cdef int chunks_across
    cdef int used
    cdef int32_t[::1] starts, capacities, room_counts, records
    cdef int16_t[::1] corner_numbers
    cdef RoomCutter cutter

    cpdef forget(self, Box edited)
    cdef inline int wall_side(self, int corner, int axis) noexcept nogil
    cdef int chunk_of(self, int room) noexcept nogil
    cdef inline bint holds(self, int chunk, int record) noexcept nogil
    cdef inline int entered(self, int target) noexcept nogil
    @cython.locals(is_in_column=bint, room=int)
    cdef int room_at(self, int x, int y) except -1
    @cython.locals(room=int)
    cdef set rooms_joined_to(self, int first, int64_t most_rooms)
    cdef list _rooms_behind(self, int door, int side)
    cdef int built(self, int target) except -1
    cdef inline int make_ready(self, int chunk) except -1
    cdef _build(self, int chunk)
    cdef _reserve(self, int chunk, int size)
    @cython.locals(is_inside=bint, is_new=bint)
    cdef int _number_corners(self) noexcept nogil
    cdef inline int _solid_in_row(self, int x, int y) noexcept nogil
    cdef int _write_room(self, int chunk, int index, int door) noexcept nogil
    cdef void _write_end(self, int chunk, int door, int end, int axis, int across, int along) noexcept nogil
    cdef int _write_corner(self, int chunk, int number, int x, int y) noexcept nogil
    cdef inline int _corner(self, int chunk, int number) noexcept nogil
    cdef inline int _line(self, int axis, int slot) noexcept nogil
    cdef inline bint _has_neighbor(self, int side) noexcept nogil
    cdef int _target(self, int chunk, int owner) noexcept nogil
