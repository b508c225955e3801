@cython.final
cdef class NearestStops:
    cdef Marks marks
    cdef CutOff cut_off
    cdef Lattice lattice
    cdef int width, height
    cdef double beyond_x, beyond_y, least
    cdef int64_t looks
    cdef set found

    @cython.locals(half_x=int, y=int, down=int, row=int)
    cpdef list to(self, list points, int64_t most_looks)
    @cython.locals(across=int, left=int, right=int, x=int, length=int, node=int)
    cdef _look_along(self, int row, int half_x, int y)
    cdef inline _look_at(self, int node, int half_x, double excess_down)
    cdef inline double _excess_down(self, int gap) noexcept nogil

cdef double _excess(double gap, double beyond) noexcept nogil
cdef int _widest_gap(double excess, double beyond, int most) noexcept nogil
