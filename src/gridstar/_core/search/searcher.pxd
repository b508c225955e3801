@cython.final
cdef class Searcher:
    cdef readonly MoveList moves
    cdef readonly Graph graph
    cdef readonly Marks marks
    cdef readonly Workspace work
    cdef Workspace active
    cdef CutOff cut_off
    cdef Estimate estimate
    cdef StepExpander steps
    cdef JumpExpander jumps
    cdef TurnExpander turns
    cdef int expander, start, end_entry
    cdef readonly int end
    cdef readonly int64_t expanded
    cdef int64_t expanded_before, sharpen_at, floors_at, doubt_at
    cdef double cutoff, end_cost, limit, bucket_width
    cdef bint special_cases, keeps_ties

    cpdef clear(self)
    cdef forget(self)
    cdef _begin(self, int expander, double limit, double bucket_width)
    cpdef begin_flood(self, bint backward, double limit)
    cdef begin_path(self, int expander, double limit, bint keeps_ties)
    cdef allow_for_links(self, int start, bint by_floor)
    cdef inline void watch_for_cut_off(self) noexcept nogil
    cdef leave(self, int start, int facing)
    cdef count_turns(self, int start, int facing, bint at_once)
    cdef inline int node_of(self, int entry) noexcept nogil
    cpdef bint has_examined(self, Box box) noexcept
    cpdef finish(self)
    @cython.locals(states=int64_t)
    cdef bint advance(self, int64_t nodes) except -1
    cdef bint _is_hopeless(self) except -1
    @cython.locals(by_floor=bint)
    cdef _sharpen(self, Workspace work)
    cdef inline bint _is_misled(self, Workspace work, int64_t expanded) noexcept nogil
    cdef _queue_again(self, Workspace work)
    cdef void _dispatch(self, Workspace work, int64_t last, Py_ssize_t fullest) noexcept nogil
    @cython.locals(may_end=bint)
    cdef inline void _run(self, Workspace work, int expander, bint special_cases, int64_t last, Py_ssize_t fullest) noexcept nogil
    cdef void _end_at(self, int entry, int node) noexcept nogil
