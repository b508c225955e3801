@cython.final
cdef class Stretch:
    cdef int[10] nodes
    cdef double[10] rests
    cdef Py_ssize_t first, count, joined_at

    @cython.locals(xy=int64_t[::1], totals=cython.double[::1])
    cdef read(self, Numbering numbering, PathData path, Py_ssize_t first, Py_ssize_t index)
    cdef double cost_to_go(self, MoveList moves, int node) except? -1
    cdef double _join(self, int node, double cost, double least) noexcept nogil
