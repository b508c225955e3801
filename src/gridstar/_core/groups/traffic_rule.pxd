@cython.final
cdef class GroupTrafficRule:
    cdef RoadMap roads
    cdef GoalDistances group
    cdef Dice dice
    cdef TurnClaims claims
    cdef CorridorPassing passing
    cdef uint16_t[::1] chain, partners
    cdef int32_t[::1] bounds, choices
    cdef int64_t[::1] ranks

    cdef bint dictate(self, int unit, int target) noexcept nogil
    cdef bint decide(self, int unit) noexcept nogil
    cdef void _join_chain(self, int place, int unit) noexcept nogil
    @cython.locals(sixteenths=int64_t)
    cdef inline int64_t _rank(self, double loss, int64_t hindrance) noexcept nogil
    cdef int _hindrance(self, int spot, int target) noexcept nogil
    cdef int _best(self, int place) noexcept nogil
    cdef int _take_best(self, int place) noexcept nogil
    cdef void _draw_partners(self, int last) noexcept nogil
