@cython.final
cdef class MoveList:
    cdef Graph graph
    cdef Marks marks
    cdef int[::1] ends
    cdef double[::1] costs
    cdef int count

    cpdef read(self, int node, int ways)
    cdef int _add(self, int end, double cost) except -1
    @cython.locals(cost=object)
    cpdef dict by_cell(self, Numbering numbering)
