@cython.final
cdef class Steps:
    cdef Lattice lattice
    cdef readonly int unit_width, unit_height
    cdef readonly bint is_big
    cdef bint needs_both_detours, ignores_middles
    cdef readonly bint has_bars, has_tolls
    cdef double[::1] cell_costs, costs, tolls
    cdef uint8_t[::1] masks, blocked, bars, tolled, in_air
    cdef int down
    cdef double link_gain_cost

    cdef expect_gravity(self, int down)
    cpdef expect_bars(self, bint has_bars)
    cpdef read_tiles(self, Box box, double[::1] codes, double[::1] priced, double[::1] prices)
    cpdef block(self, int node, int neighbor)
    cpdef fit_footprints(self, Box box)
    cdef void _bar_footprints_over(self, int x, int y, Box box) noexcept nogil
    cpdef list open_sides(self, int node)
    cpdef veto(self, int node, int neighbor)
    cpdef list forget_tolls(self, int node)
    cpdef void charge(self, Py_ssize_t node, int neighbor, double toll) noexcept nogil
    cdef list _neighbors(self, int node, int ways)
    cdef void connect(self, Box box) noexcept nogil
    cpdef bint fits(self, int node) noexcept nogil
    cpdef int foothold(self, int node) noexcept nogil
    cpdef list footholds(self, list nodes)
    cdef inline double price(self, Py_ssize_t node, int way) noexcept nogil
    cdef inline double toll(self, Py_ssize_t node, int way) noexcept nogil
    cdef inline int hindered_ways(self, Py_ssize_t node) noexcept nogil
    cdef int open_around(self, int node) noexcept nogil
    @cython.locals(ways=int, unbarred=int)
    cdef int ways_among(self, int node, int open_ways) noexcept nogil
    cdef inline int _diagonals(self, int node, int first_steps) noexcept nogil
    cdef inline bint are_two_way(self) noexcept nogil
    cdef inline int ways_in(self, int node) noexcept nogil
    cdef bint thin_wall(self, int node, int way) noexcept nogil

cdef void _erase_ways(uint8_t[::1] ways, Box box) noexcept nogil
