@cython.final
cdef class Movers:
    cdef public int count
    cdef readonly int capacity
    cdef readonly dict columns
    cdef double[::1] x, y, last_x, last_y, radius, pace, blow_x, blow_y, goal_x, goal_y, aim_x, aim_y, beyond_aim, floor_ahead
    cdef double[::1] stall, drift_x, drift_y
    cdef int32_t[::1] terrain, target, gathering
    cdef uint16_t[::1] solid, order, aim, ticks_to_aim, wants_route, resting, contact, has_caught

    cpdef reserve(self, int capacity)
    cdef object _reals(self, str name)
    cdef object _whole(self, str name)
    cdef object _small(self, str name)
    cdef object _column(self, str name, str typecode)
    cpdef void occupy(self, int slot, int terrain, double radius, bint solid) noexcept nogil
    cpdef void give_order(self, int slot, int order, int target, double goal_x, double goal_y) noexcept nogil
    cpdef void put(self, int slot, double x, double y) noexcept nogil
    cpdef void dislodge(self, int slot) noexcept nogil
    cdef inline void aim_soon(self, Py_ssize_t slot) noexcept nogil
    cdef inline bint has_arrived(self, Py_ssize_t slot) noexcept nogil
    cdef inline bint is_routed(self, Py_ssize_t slot) noexcept nogil
    cdef inline bint share_a_goal(self, Py_ssize_t a, Py_ssize_t b) noexcept nogil
