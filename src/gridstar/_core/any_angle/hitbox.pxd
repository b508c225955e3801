@cython.final
cdef class Hitbox:
    cdef double[2] origin, tile, offset, scale, size, play
    cdef int[2] span
    cdef double[8] past_cell
    cdef double slack

    cdef void resize(self, int axis, double size, int span) noexcept nogil
    cdef inline double coordinate(self, int axis, int line) noexcept nogil
    cdef double centre(self, int axis, int line) noexcept nogil
    cdef inline double length(self, int axis, double ahead, double aside) noexcept nogil
    cdef double position(self, int axis, int line) noexcept nogil
    @cython.locals(is_before=bint)
    cdef int slot_at(self, int axis, double position, int second_choice) noexcept nogil
    cdef double inside(self, int axis, double position, int slot) noexcept nogil
    cdef double _low_side(self, int axis, double position) noexcept nogil
