@cython.final
cdef class Beeline:
    cdef Searcher search
    cdef Lattice lattice
    cdef Steps steps
    cdef Marks marks
    cdef int[16] corners, ways
    cdef int count

    cdef bint take_to_goal(self, int start, double bound) noexcept nogil
    cdef bint take_to_end(self, int start) noexcept nogil
    cdef bint _take(self, int start, int half_dx, int dy, double least, double bound) noexcept nogil
    @cython.locals(is_even=bint, way=int, count=int)
    cdef inline int _walk(self, Py_ssize_t node, int half_dx, int dy, double slack, double bound, bint special_cases) noexcept nogil
    cdef inline bint _ends_at(self, Py_ssize_t node, double total, double bound) noexcept nogil
    cdef void _add_corner(self, int node, int way) noexcept nogil

cdef int _move_into(int position, int low, int high, int period) noexcept nogil
