@cython.final
cdef class Surroundings:
    cdef Pool pool
    cdef Numbering numbering

    cpdef moves(self, object cell)
    cpdef Py_ssize_t rejoin(self, PathData path, int first, int index, object cell) except -2
    cpdef gains(self, PathData path, int first, int index, object cell, dict moves)

@cython.final
cdef class Stretch:
    cdef Py_ssize_t joined_at
    cdef object totals
    cdef dict indices

    @cython.locals(least=double, cost=double)
    cdef double cost_to_go(self, Search search, object node) except? -1
    cdef double _rest_from(self, Py_ssize_t index) except? -1

cpdef dict _moves_by_cell(Query query, Numbering numbering, int node)
cpdef double _cost_to_go(Query query, Stretch stretch, int node) except? -1
@cython.locals(cost=double, here=double, there=double)
cpdef dict _gains_along(Query query, Stretch stretch, Numbering numbering, object cell, dict moves)
