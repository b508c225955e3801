@cython.final
cdef class Marks:
    cdef Steps steps
    cdef Lattice lattice
    cdef uint16_t[::1] flags
    cdef double[::1] extras, endings
    cdef int32_t[::1] nodes
    cdef int count, used
    cdef Shadowcaster caster

    cdef void clear(self) noexcept nogil
    cdef inline int _reserve(self, int margin) except -1
    cdef inline void _set(self, Py_ssize_t node, int flags) noexcept nogil
    @cython.locals(covers=bint, margin=int)
    cdef _cover(self, int cell, int flags, int halo)
    @cython.locals(cell=int, width=int)
    cpdef block(self, list cells, int start)
    cdef add_cost(self, int cell, double amount)
    cdef forbid_stop(self, int cell)
    cdef force_stop(self, int cell)
    cdef void exempt(self, int start) noexcept nogil
    cdef inline end_at_any_of(self, list nodes)
    cpdef end_near(self, int goal, int within, bint sight, double price)
    cdef inline void _end_on(self, int cell, double price) noexcept nogil
    cdef void _end_round(self, int goal, int steps, double price) noexcept nogil
    cdef inline void _end_at(self, Py_ssize_t node, double price) noexcept nogil
    cdef inline bint has(self, Py_ssize_t node, int flags) noexcept nogil
    cpdef bint is_open(self, Py_ssize_t node) noexcept nogil
    cdef inline bint may_stop(self, Py_ssize_t node) noexcept nogil
    cdef inline bint is_end(self, Py_ssize_t node) noexcept nogil
    cdef inline bint is_open_end(self, Py_ssize_t node) noexcept nogil
    cpdef bint has_open_end(self) noexcept nogil
    cdef inline double ending(self, Py_ssize_t node) noexcept nogil
    cdef inline int ways_from(self, Py_ssize_t node) noexcept nogil
    @cython.locals(shut=int, beside=int)
    cdef int _ways_between_blocked_cells(self, Py_ssize_t node) noexcept nogil
    cdef inline double price(self, Py_ssize_t node, int way) noexcept nogil
    cdef inline double entry_cost(self, Py_ssize_t node) noexcept nogil
    cdef double _entry_cost_with_extras(self, Py_ssize_t node) noexcept nogil
