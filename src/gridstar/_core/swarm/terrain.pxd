@cython.final
cdef class Terrain:
    cdef Walls walls
    cdef readonly int number
    cdef Graph graph
    cdef Steps steps
    cdef Lattice lattice

    cpdef read(self, Box box)
    cdef inline int _sides(self, int node) noexcept nogil
    cdef inline int _side(self, Py_ssize_t node, int way) noexcept nogil
    cdef inline int node_at(self, double x, double y) noexcept nogil
    cpdef int settle(self, double radius, double x, double y) noexcept nogil
    cdef void put_in(self, int node, double x, double y) noexcept nogil
    cdef int nearest_node(self, double x, double y) noexcept nogil
    cdef double _gap_to(self, int column, int row, double x, double y) noexcept nogil
    @cython.locals(per_column=double, per_row=double, next_column=double, next_row=double, leaves=double, cost=double, done=double)
    cdef double line_cost(self, int node, double x, double y, double dx, double dy, double dearest) noexcept nogil

cdef bint _grazes(int sides, double left, double top, double dx, double dy, double berth) noexcept nogil
