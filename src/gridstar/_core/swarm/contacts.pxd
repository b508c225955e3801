@cython.final
cdef class Contacts:
    cdef Movers movers
    cdef Intents intents
    cdef DiscIndex index
    cdef Py_ssize_t count
    cdef int32_t[::1] firsts, seconds
    cdef double[::1] shares, swerves

    cdef void find(self) noexcept nogil
    @cython.locals(a_gives=double, b_gives=double)
    cdef inline void _weigh(self, Py_ssize_t a, Py_ssize_t b) noexcept nogil
    cdef inline double _give_of_leader(self, Py_ssize_t slot) noexcept nogil
    cdef double _give_of_target(self, Py_ssize_t slot, Py_ssize_t pursuer) noexcept nogil
    cdef inline bint _go_the_same_way(self, Py_ssize_t a, Py_ssize_t b) noexcept nogil
    cdef inline bint _is_ahead(self, Py_ssize_t a, Py_ssize_t b) noexcept nogil
    cdef inline void _queue(self, Py_ssize_t leader, Py_ssize_t follower) noexcept nogil
    cdef void _give_up_goal(self, Py_ssize_t slot) noexcept nogil
    cdef bint has_room_ahead(self, Py_ssize_t slot) noexcept nogil
    cdef void _count_those_at_rest(self) noexcept nogil
    @cython.locals(is_stuck=bint)
    cdef bint _squeezes_past(self, Py_ssize_t slot, Py_ssize_t other) noexcept nogil
    cdef bint _covers_goal(self, Py_ssize_t other, Py_ssize_t slot) noexcept nogil
    cdef void push_apart(self) noexcept nogil
