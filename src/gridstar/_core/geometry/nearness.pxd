@cython.final
cdef class Nearness:
    cdef Lattice lattice
    cdef int leaves
    cdef int32_t[::1] low, high

    cdef void _fill_leaf(self, int entry, int node, int width, int height) noexcept nogil
    cdef inline double square_from(self, int node, double bound) noexcept nogil
    @cython.locals(nearer=int)
    cdef double _least_under(self, int entry, int half_x, int y, double bound) noexcept nogil
    cdef inline double _square_to(self, int entry, int half_x, int y) noexcept nogil

cdef uint64_t _z_order(int x, int y) noexcept nogil
