@cython.final
cdef class Lookahead:
    cdef Terrain terrain
    cdef int node, count, link_end
    cdef bint is_whole
    cdef double x, y, detour
    cdef int32_t[::1] nodes
    cdef double[::1] xs, ys, spent, dearest

    cdef void begin(self, Terrain terrain, double x, double y) noexcept
    cdef inline double across(self, double x) noexcept nogil
    cdef inline double down(self, double y) noexcept nogil
    @cython.locals(stray=double, least=double, off=double, node=int, best=int)
    cdef void descend(self, Basin basin, int goal) noexcept nogil
    @cython.locals(is_step=bint)
    cdef void follow(self, Track track) noexcept nogil
    cdef inline double _distance_to(self, int node) noexcept nogil
    cdef void _start_at(self, int node) noexcept nogil
    cdef inline int _step(self, int node, int way) noexcept nogil
    cdef void end_at(self, double x, double y) noexcept nogil
    cdef int furthest_in_sight(self) noexcept nogil
    cdef double _detour_price(self, int first, int second) noexcept nogil
    cdef void swing_wide(self, int index) noexcept nogil
    cdef void _skirt_dear_ground(self) noexcept nogil
