cdef class Race(Accelerator):
    cdef readonly Hierarchy hierarchy
    cdef double search_effort, climb_effort, effort_per_square_step, outlook, usual_wait
    cdef readonly double debt
    cdef bint is_mending

    cdef touch(self, Box box)
    @cython.locals(wait=double)
    cdef touch_node(self, int node)
    cdef void _count_searching(self, double effort, double repaid_share) noexcept
    cdef speed_up(self, object search, int start)
    @cython.locals(steps=int, by_hierarchy=double, by_search=double, is_stale=bint)
    cdef _race(self, Searcher search, int start)
    @cython.locals(effort=double, left=double, is_over=bint)
    cdef bint _search_while_mending(self, Searcher search) except -1
    cdef int64_t _mend(self, double effort) except -1

cdef list _ends_of(Marks marks)
