@cython.final
cdef class Escape:
    cdef Distances danger, values
    cdef set threats

    cpdef int step(self, Searcher search, int node) except -1
