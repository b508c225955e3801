cdef int64_t effort_above(PartTree tree, int vertex) noexcept nogil

@cython.final
cdef class Climb:
    cdef PartTree tree
    cdef ArcTable arcs
    cdef Landmarks landmarks
    cdef double[::1] labels, rests
    cdef int32_t[::1] parts, columns
    cdef int origin, far_end, level, part
    cdef bint has_skipped
    cdef Py_ssize_t offset

    cdef begin(self, int node, int far_end)
    cdef void _enter(self, int part) noexcept nogil
    @cython.locals(is_guided=bint)
    cdef void sweep(self, double known, double hoped) noexcept nogil
    cdef void _estimate_rests(self) noexcept nogil
    cdef inline void _fetch(self, Py_ssize_t row, Py_ssize_t length) noexcept nogil
    cdef inline void _follow(self, Py_ssize_t row, Py_ssize_t length, double cost) noexcept nogil
    cdef void ascend(self) noexcept nogil
    cdef void descend_to(self, int part) noexcept nogil
    cdef inline double label(self, Py_ssize_t column) noexcept nogil
    cdef double lowest_in_boundary(self) noexcept nogil
    cdef int step_back(self, int vertex) noexcept nogil
