@cython.final
cdef class DiscCast:
    cdef Steps steps
    cdef double tile_width, tile_height, x, y, dx, dy, radius, slack, hit, enters, leaves

    cpdef double run(self, Steps steps, double length) except -1
    cdef int _column_at(self, double x) noexcept nogil
    cdef int _row_at(self, double y) noexcept nogil
    @cython.locals(is_on_grid=bint)
    cdef bint _sweep(self, int column, double length) noexcept nogil
    cdef void _meet(self, double left, double top, double right, double bottom) noexcept nogil
    cdef double _rounded_entry(self, double left, double top, double right, double bottom, double radius) noexcept nogil
    cdef double _entry(self, double left, double top, double right, double bottom, double wider, double higher) noexcept nogil
    cdef void _clip(self, double start, double rate, double low, double high) noexcept nogil
    cdef double _circle_entry(self, double x, double y, double radius) noexcept nogil
