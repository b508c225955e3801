@cython.final
cdef class Navigator:
    cdef Movers movers
    cdef Walls walls
    cdef Lookahead ahead
    cdef readonly list guides, tracks
    cdef public int64_t edition
    cdef public int next_to_aim, next_to_plan
    cdef public bint may_want_routes
    cdef double goal_x, goal_y

    cpdef make_room(self, int count)
    cpdef forget_route(self, int slot)
    @cython.locals(guide=Guide)
    cpdef bint has_open_goal(self, int slot) except -1
    cpdef resettle(self, Terrain terrain)
    cpdef bint place(self, int slot, Terrain terrain, double x, double y) except -1
    cpdef int next_without_route(self) except -2
    @cython.locals(guide=Guide)
    cpdef int node_of(self, int slot) except -1
    @cython.locals(guide=Guide)
    cpdef int goal_of(self, int slot) except -1
    @cython.locals(guide=Guide, track=Track)
    cpdef bint has_route(self, int slot) except -1
    @cython.locals(basin=Basin)
    cdef Basin _basin_at(self, Guide guide, int node)
    cdef aim_those_due(self)
    @cython.locals(guide=Guide, track=Track)
    cdef _aim(self, int slot)
    cdef void _ask_for_route(self, int slot) noexcept nogil
    cdef int _head_along(self, int slot, Guide guide) noexcept
    @cython.locals(is_queueing=bint)
    cdef inline bint _is_in_a_throng(self, int slot) noexcept nogil
    cdef bint _touches_target_at_aim(self, int slot) noexcept nogil
    @cython.locals(track=Track)
    cdef _take_link(self, int slot, Terrain terrain)
