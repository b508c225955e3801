@cython.final
cdef class Numbering:
    cdef Lattice lattice
    cdef int64_t left, top, right, bottom
    cdef object checked

    @cython.locals(node=int)
    cpdef int node(self, object cell) except -1
    cpdef list nodes(self, object cells)
    cpdef list nodes_of_pairs(self, const int64_t[::1] xy)
    cdef inline int node_at(self, int64_t x, int64_t y) noexcept nogil
    cpdef tuple cell(self, int node)
    cpdef Box box(self, int left, int top, int right, int bottom)
