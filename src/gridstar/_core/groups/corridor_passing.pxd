@cython.final
cdef class CorridorPassing:
    cdef RoadMap roads
    cdef GoalDistances group
    cdef TurnClaims claims

    cdef int partner(self, int unit, int wanted) noexcept nogil
    @cython.locals(holds_on=bint)
    cdef bint _must_pass(self, int pusher, int pushed, int rear, int front) noexcept nogil
    cdef bint _has_fork(self, int rear, int front) noexcept nogil
    @cython.locals(is_taken=bint)
    cdef int _onward(self, int rear, int front) noexcept nogil
    cdef inline bint _is_niche(self, int spot) noexcept nogil
