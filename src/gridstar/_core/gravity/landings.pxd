@cython.final
cdef class Landings:
    cdef Sweep sweep
    cdef Arcs arcs
    cdef Footholds footholds
    cdef Steps steps
    cdef int32_t[::1] targets, places
    cdef double[::1] costs
    cdef int count, deepest

    cdef find(self, int source)
    cdef int _land(self, int source) except -1
    cdef inline double price(self, int target, double seconds, int depth) noexcept nogil
    @cython.locals(way=int)
    cdef double _cost_on_foot(self, int node, int target, int across) noexcept nogil
    cdef inline double cost_to(self, int target) noexcept nogil
    cdef int offer(self, int target, double cost) except -1
