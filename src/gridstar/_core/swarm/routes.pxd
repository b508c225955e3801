@cython.final
cdef class Basin:
    cdef Distances costs
    cdef double per_cost
    cdef int32_t[::1] below
    cdef uint8_t[::1] known_ways

    cdef void _survey(self) noexcept nogil
    cdef inline int _band(self, double cost) noexcept nogil
    cdef inline int cells_below(self, int node) noexcept nogil
    cdef inline double cost_at(self, int node) noexcept nogil
    @cython.locals(ahead=int)
    cdef int ways_down(self, Steps steps, int node) noexcept nogil
    cdef int link_down(self, Links links, int node) noexcept nogil
    cdef inline bint _leads_down(self, int node, int ahead, double price) noexcept nogil

cpdef Basin basin_of(Escape escape)

@cython.final
cdef class Guide:
    cdef Terrain terrain
    cdef public list basins
    cdef public int goal
    cdef public int64_t edition
    cdef double located_x, located_y
    cdef int located
    cdef int64_t located_in

    cdef int locate(self, double x, double y, int64_t edition) noexcept nogil

@cython.final
cdef class Track:
    cdef readonly int32_t[::1] nodes
    cdef readonly int goal
    cdef public int passed, aimed
    cdef public int64_t edition
    cdef uint8_t[::1] ways

    cdef void _find_ways(self, Lattice lattice) noexcept nogil
