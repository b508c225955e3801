@cython.final
cdef class CutOff:
    cdef Graph graph
    cdef Marks marks
    cdef RegionMap regions, downstream_on
    cdef int start, home, downstream_from, flooded_count
    cdef uint8_t[::1] downstream
    cdef int32_t[::1] flooded
    cdef uint64_t[::1] flooded_bits

    cdef inline begin(self, int start)
    cdef inline consult(self, RegionMap regions)
    cdef inline bint may_reach(self, int node) except -1
    cdef bint may_reach_chunk(self, int x, int y) except -1
    cdef bint _leads_to(self, RegionMap regions, int region) except -1
    cdef bint may_reach_an_end(self) except -1
    cdef inline bint knows_the_ends_are_cut_off(self, int64_t expanded) except -1
    @cython.locals(most=int)
    cdef bint rules_out_the_ends(self, int64_t expanded, bint jumps) except -1
    @cython.locals(is_hemmed_in=bint)
    cdef learn_from_miss(self, int64_t expanded, bint has_limit)
    @cython.locals(first=int, done=int)
    cdef bint _flood_back(self, int most) except -1
    cdef _make_room(self, int nodes)
    @cython.locals(ways=int, behind=int)
    cdef void _add_nodes_behind(self, int node) noexcept nogil
    cdef inline void _add(self, int node) noexcept nogil
    cdef inline bint _is_flooded(self, int node) noexcept nogil
    cdef inline void _unflood(self, int kept) noexcept nogil
