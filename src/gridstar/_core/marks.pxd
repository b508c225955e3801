cdef int END, NO_STOP, MUST_STOP, SHUT, NEAR_SHUT, BLOCKED_CELL, DEARER

@cython.final
cdef class Marks:
    cdef Steps steps
    cdef Lattice lattice
    cdef uint8_t[::1] flags
    cdef double[::1] extras
    cdef list boxes
    cdef int used

    cdef clear(self)
    cdef void _erase(self, Box box) noexcept
    cdef set(self, Box box, int flag)
    cdef Box _covering(self, int node)
    cpdef block(self, int node, int start)
    cpdef add_cost(self, int node, double amount)
    cpdef forbid_stop(self, int node)
    cpdef force_stop(self, int node)
    cpdef exempt(self, int start)
    cpdef end_near(self, Box box, int steps)
    cdef inline bint has(self, int node, int flags) noexcept nogil
    cpdef bint is_open(self, int node) noexcept nogil
    cpdef bint may_stop(self, int node) noexcept nogil
    cdef inline bint is_end(self, int node) noexcept nogil
    cdef inline int ways_from(self, int node) noexcept nogil
    cdef inline double entry_cost(self, int node) noexcept nogil
