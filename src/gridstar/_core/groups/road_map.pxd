@cython.final
cdef class RoadMap:
    cdef Lattice lattice
    cdef bint has_diagonals, has_prices
    cdef readonly bint has_dear_moves
    cdef double least_price
    cdef double[::1] exit_prices, entry_prices, wait_prices
    cdef int size, link_count
    cdef int32_t[::1] spots, nodes, first_exit, exit_spots, first_entry, entry_spots

    cdef int _number_spots(self, Graph graph) noexcept nogil
    cdef void _list_exits(self, Graph graph) noexcept nogil
    cdef inline void _put_exit(self, int spot, int move, int target, double price) noexcept nogil
    cdef void _list_entries(self) noexcept nogil
    cpdef int spot_of(self, int node) noexcept nogil
    cdef inline int exit_count(self, int spot) noexcept nogil
    cdef inline int choice(self, int spot, int index) noexcept nogil
    cdef bint leads(self, int spot, int target) noexcept nogil
    cdef inline int move_between(self, int spot, int target) noexcept nogil
    cdef inline bint is_dear(self, int spot, int move) noexcept nogil
    cdef int diagonal_between(self, int spot, int target) noexcept nogil
    cdef int flank(self, int spot, int way) noexcept nogil
