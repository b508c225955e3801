@cython.final
cdef class GoalDistances:
    cdef RoadMap roads
    cdef TurnTables turn_tables
    cdef PriceTables price_tables
    cdef int units, measured
    cdef readonly bint all_can_arrive
    cdef public bint shuns_dear_moves
    cdef int64_t effort
    cdef int32_t[::1] starts, goals, trips

    cpdef bint advance(self, int64_t effort) except -1
    cdef inline int64_t _flooded(self) noexcept nogil
    cpdef int trip(self, int unit) noexcept nogil
    cdef double loss(self, int unit, int spot, int target) noexcept nogil
    cdef inline bint is_shunned(self, int spot, int move) noexcept nogil
    cdef inline bint heads(self, int unit, int spot, int target) noexcept nogil
