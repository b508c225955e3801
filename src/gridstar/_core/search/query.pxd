@cython.final
cdef class Query:
    cdef readonly Searcher search
    cdef readonly PathWriter writer
    cdef Marks marks
    cdef CutOff cut_off
    cdef Beeline beeline
    cdef Request request
    cdef object start_blocked, found, goal_blocked, too_far, unreachable
    cdef list goals
    cdef int start, stage
    cdef int64_t stage_ends_at, looks_left
    cdef bint resumable
    cdef readonly bint had_open_end, uses_stand_ins
    cdef object busy

    cpdef begin(self, int start, list goals, Request request, bint resumable)
    cdef _seek_goals(self)
    @cython.locals(expander=int)
    cdef _begin_path(self, double limit)
    cdef _set_out(self, int stage)
    cdef inline bint _may_skip_cells(self) noexcept nogil
    cdef inline bint _ignores_turns(self) noexcept nogil
    cpdef advance(self, int64_t nodes)
    cdef _take_next_stage(self, bint is_over)
    @cython.locals(is_bare=bint)
    cdef _straighten(self)
    cdef _follow_a_miss(self)
    cdef _start_afresh(self)
    @cython.locals(minds_turns=bint)
    cdef _flood(self, int64_t stage_ends_at)
    cdef _look_outward(self, int stage)
    cdef _seek_stand_ins(self, list nodes, double limit, int stage)
    cdef _status(self)
