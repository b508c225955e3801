@cython.final
cdef class Shadowcaster:
    cdef Plane plane
    cdef Steps steps
    cdef readonly Collector seen
    cdef int32_t[::1] viewers, lone_viewer, nearest, farthest
    cdef uint8_t[::1] screens
    cdef bint has_screens, seals_corners
    cdef object stack
    cdef double[::1] beams
    cdef Py_ssize_t top
    cdef int least_steps, most_steps, deepest
    cdef int viewer, centre, x, y
    cdef int sector, edge_x, edge_y, edge_offset, along_x, along_y, along_offset
    cdef double radius, shadow_start, shadow_end

    cdef visible(self, Steps steps, int viewer, double radius, list blocked)
    cdef visible_around(self, Steps steps, int32_t[::1] viewers, int least_steps, int most_steps)
    cdef int list_nodes_seen(self, Steps steps, int viewer, int most_steps) except -1
    @cython.locals(cell=int)
    cdef inline int _screen(self, list cells, bint is_opaque) except -1
    @cython.locals(y=int, farthest=int)
    cdef void _set_range(self, int least_steps, int most_steps, double radius) noexcept
    @cython.locals(done=bint)
    cdef _cast(self, Steps steps, int32_t[::1] viewers)
    cdef inline void _begin(self, Steps steps, int32_t[::1] viewers) noexcept
    @cython.locals(room=int)
    cdef inline Py_ssize_t _make_room(self) except -1
    cdef bint _follow_beams(self, Py_ssize_t fullest) noexcept nogil
    cdef bint _begin_next_sector(self) noexcept nogil
    cdef inline void _push(self, int depth, double start, double end) noexcept nogil
    @cython.locals(column=int, x=int, y=int, node=int, is_seen=bint)
    cdef inline void _scan_row(self, int depth, double start, double end) noexcept nogil
    cdef inline bint _is_sealed_off(self, int depth, int column, int inward) noexcept nogil
    cdef inline bint _is_wall(self, int node) noexcept nogil
    cdef inline int _lit_node(self, int depth, int column) noexcept nogil
    cdef inline int _node_at(self, int x, int y) noexcept nogil
    @cython.locals(first=int, last=int)
    cdef bint _is_split_by_thin_wall(self, int depth, double start, double end) noexcept nogil
    @cython.locals(found=int, node=int, column=int)
    cdef inline bint _may_have_thin_wall(self, int depth, int first, int last) noexcept nogil
    @cython.locals(x=int, y=int)
    cdef inline bint _is_inland(self, int depth, int column) noexcept nogil
    cdef inline int _node_in_row(self, int depth, int column) noexcept nogil
    @cython.locals(has_thin_wall=bint, is_walled=bint, sum_x=int, sum_y=int, side=int)
    cdef bint _casts_shadow(self, int x, int y, int corner) noexcept nogil
    cdef bint _is_opaque(self, int x, int y) noexcept nogil
    cdef void _shade(self, int x, int y) noexcept nogil
