@cython.final
cdef class Surroundings:
    cdef Pool pool
    cdef Numbering numbering
    cdef Stretch stretch

    cpdef moves(self, object cell)
    cpdef moves_toward(self, object cell, object ahead)
    cpdef Py_ssize_t rejoin(self, PathData path, int first, int index, object cell) except -2
    cpdef gains(self, PathData path, int first, int index, object cell, dict moves)

cpdef dict _list_moves(Query query, Numbering numbering, int node, int ways)
cpdef double _cost_to_go(Query query, Surroundings around, object cell) except? -1
@cython.locals(cost=double, here=double)
cpdef dict _list_gains(Query query, Surroundings around, object cell, dict moves)
