@cython.final
cdef class TurnTables:
    cdef RoadMap roads
    cdef int64_t flooded
    cdef int32_t[::1] goals, radii, queue
    cdef uint16_t[::1] levels

    cdef int measure(self, int unit, int start) noexcept nogil
    cdef inline double loss(self, int unit, int spot, int target) noexcept nogil
    cdef inline int _level(self, int unit, int spot) noexcept nogil
    cdef int _flood(self, int unit, int wanted) noexcept nogil
    cdef int _queue_edge(self, int unit) noexcept nogil
    cdef int _spread(self, Py_ssize_t table, int head, int tail, int level) noexcept nogil
