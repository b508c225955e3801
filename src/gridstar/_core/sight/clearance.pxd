@cython.final
cdef class Clearance:
    cdef Plane plane
    cdef Marks marks
    cdef double radius, row_pitch, inset_x, inset_y, dx, dy

    @cython.locals(columns=int, rows=int, down=int, across=int, first=int, dx=int, dy=int, reach=double, spread=double, one=double, other=double)
    cdef bint is_kept(self, int node, int end) noexcept nogil
    @cython.locals(is_barrier=bint)
    cdef bint _is_crowded_by(self, int cell, int across, int down) noexcept nogil
    cdef bint _is_near_side(self, int across, int down, int side) noexcept nogil
    cdef bint _passes_near(self, double dx, double dy, double x, double y) noexcept nogil
