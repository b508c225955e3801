@cython.final
cdef class NearestPlace:
    cdef ConeSearch search
    cdef RoomMesh mesh
    cdef Hitbox hitbox
    cdef double[2] wanted
    cdef int room
    cdef double x, y, gap

    cpdef that_fits(self)
    @cython.locals(most_rooms=int64_t, cut_off=int)
    cpdef tuple from_start(self, tuple start)
    @cython.locals(goes_on=bint, ring=int, row=int, column=int)
    cdef _look_outside(self, set pockets)
    cdef int _home_chunk(self, int axis) noexcept nogil
    @cython.locals(lines=int)
    cdef bint _is_near(self, int column, int row) noexcept nogil
    @cython.locals(room=int)
    cdef _look_in(self, int chunk, set pockets)
    cdef void _consider(self, int room) noexcept nogil
    cdef double _in_room(self, int axis, int room) noexcept nogil
    cdef double _between(self, int axis, int low_line, int high_line, double inset) noexcept nogil
    cdef double _gap_to(self, double x, double y) noexcept nogil
