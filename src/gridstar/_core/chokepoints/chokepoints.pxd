@cython.final
cdef class Chokepoints:
    cdef Lattice lattice
    cdef Collector found
    cdef Marks marks
    cdef Links links
    cdef uint8_t[::1] flags
    cdef int32_t[::1] holds, places, queue, route, suspects, waiting, listed
    cdef uint32_t[::1] came_from
    cdef int width, height, margin, ways, count, farthest, suspect_count, waiting_count

    @cython.locals(span=int64_t, most=int64_t, length=int)
    cpdef between(self, Searcher search, int start, int goal, list blocked)
    @cython.locals(needs_detour=bint)
    cdef void _choose_ways(self) noexcept
    cdef int _find_route(self, int start, int goal) noexcept nogil
    @cython.locals(is_new=bint)
    cdef void _name_suspects(self, int start, int goal) noexcept nogil
    @cython.locals(last_held=int)
    cdef void _judge_suspects(self, int start) noexcept nogil
    @cython.locals(is_met=bint, kept=int)
    cdef bint _has_way_round(self, int cell, int last_held) noexcept nogil
    cdef void _toggle_wall(self, int cell) noexcept nogil
    cdef void _spread(self, int done, int place, bint ignores_holds) noexcept nogil
    @cython.locals(ways=int, open_ways=int)
    cdef void _expand(self, int node) noexcept nogil
    cdef inline void _reach(self, int node, int behind) noexcept nogil
    cdef void _undo(self, int count) noexcept nogil
    cdef int _list_under(self, int node) noexcept nogil
    cdef int _list_covering(self, int cell, int margin) noexcept nogil
    @cython.locals(count=int)
    cdef int _list_footprint(self, int x, int y, int margin) noexcept nogil
    cdef bint _covers(self, int node, int cell) noexcept nogil
