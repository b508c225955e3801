@cython.final
cdef class PriceTables:
    cdef RoadMap roads
    cdef Frontier frontier
    cdef int64_t flooded
    cdef int32_t[::1] goals
    cdef double[::1] costs, radii

    cdef int measure(self, int unit, int start) noexcept nogil
    cdef double loss(self, int unit, int spot, int move) noexcept nogil
    cdef double _cost(self, int unit, int spot) noexcept nogil
    cdef void _find_frontier(self, int unit) noexcept nogil
    cdef void _flood(self, int unit, int wanted) noexcept nogil

cdef double _cost_before(double cost, double price) noexcept nogil
