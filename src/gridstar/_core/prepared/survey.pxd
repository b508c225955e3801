@cython.final
cdef class Survey:
    cdef readonly list seeds, sample
    cdef Neighbors neighbors
    cdef int32_t[::1] queue
    cdef uint8_t[::1] is_seen

    @cython.locals(size=int, biggest=int)
    cdef _find_islands(self, Graph graph)
    @cython.locals(done=int, size=int)
    cdef int _spread_from(self, int seed) except -1

cdef Py_ssize_t spread_index(int64_t index, int64_t count) noexcept nogil
