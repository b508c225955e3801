@cython.final
cdef class Sweep:
    cdef Footholds footholds
    cdef Arcs arcs
    cdef uint8_t[::1] bands, upper_needs, lower_needs
    cdef int32_t[::1] uppers, lowers, span_ends
    cdef double[::1] times, lows, highs
    cdef int down, x, row, arc, stage, count, depth
    cdef double takeoff, launch, crossing, crossing_begins, crossing_ends, last_reach, leftmost, rightmost

    cdef inline double takeoff_time(self, int arc, bint running) noexcept nogil
    cdef bint take_off(self, int node, int arc, bint running) except -1
    cdef int _leave_the_ground(self, int node, bint running) except -1
    cdef bint _rise(self) except -1
    cdef bint fall(self) except -1
    cdef inline bint _fall_to(self, int depth) except -1
    cdef inline void _time_crossing(self, int depth, double direction) noexcept nogil
    cdef inline int first_landing(self, int span) noexcept nogil
    cdef inline int last_landing(self, int span) noexcept nogil
    @cython.locals(x=int)
    cdef inline bint _pass(self, double time, int upper, int upper_need, int lower, int lower_need) except -1
    cdef inline void _begin_stage(self, double time, int upper, int upper_need, int lower, int lower_need) noexcept nogil
    cdef inline bint _is_open(self, int stage, int x) noexcept nogil
    cdef inline bint _is_joined(self, int stage, int x) noexcept nogil
    cdef inline double slide_right(self, int stage, int x, double limit) noexcept nogil
    cdef inline double slide_left(self, int stage, int x, double limit) noexcept nogil
    cdef inline int _add_span(self, double low, double high, int first) except -1
    cdef _make_room(self)

cdef int column_of(double x) noexcept nogil
