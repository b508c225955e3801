@cython.final
cdef class PathWriter:
    cdef Searcher search
    cdef Lattice lattice
    cdef int swap
    cdef int64_t origin_x, origin_y
    cdef object make_path, unit, xy_array, costs_array
    cdef int64_t[::1] xy
    cdef double[::1] costs

    cdef _make_room(self, int length)
    cpdef write(self, int end, double ending, object status)
    cdef object _describe_link_to(self, int entry)
    cdef int _count_cells(self, int entry) noexcept nogil
    cdef inline int _steps_from(self, int parent, int way, int node) noexcept nogil
    cdef inline int _put_move(self, int last, int entry) noexcept nogil
    @cython.locals(step=Py_ssize_t)
    cdef inline void _put_legs(self, Py_ssize_t index, Py_ssize_t node, int end) noexcept nogil
    @cython.locals(is_even=bint)
    cdef inline double _even_cost_up_to(self, int end) noexcept nogil
    cdef inline void _put_node(self, Py_ssize_t index, int node, double price) noexcept nogil
    cdef inline void _put(self, Py_ssize_t index, int64_t x, int64_t y, double price) noexcept nogil
    cdef void _add_up(self, Py_ssize_t length, double ending) noexcept nogil
