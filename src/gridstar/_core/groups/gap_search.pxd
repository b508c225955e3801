@cython.final
cdef class GapSearch:
    cdef RoadMap roads
    cdef GoalDistances group
    cdef Timetable table
    cdef Heap frontier
    cdef int count, unit, deadline, goal_free_from
    cdef int32_t[::1] earliest, gaps, arrivals, parents
    cdef double[::1] turns_left

    cdef int route(self, int unit, int deadline) noexcept nogil
    cdef void _try_move(self, int visit, int spot, int target) noexcept nogil
    cdef inline bint _collides(self, int gap, int spot, int way, int arrival) noexcept nogil
    cdef void _note(self, int gap, int arrival, double turns_left, int parent) noexcept nogil
    cdef int _stays_up_to(self, int visit) noexcept nogil
