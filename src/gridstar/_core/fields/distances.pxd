@cython.final
cdef class Distances:
    cdef readonly bint dense
    cdef readonly int count
    cdef int32_t[::1] nodes
    cdef double[::1] costs

    cdef inline int slot(self, int64_t node) noexcept nogil
    cdef inline int node_in(self, int slot) noexcept nogil
    cpdef double at(self, int node) noexcept nogil

cdef Distances keep_flood(Searcher search)
