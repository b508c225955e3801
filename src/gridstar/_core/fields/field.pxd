@cython.final
cdef class Field:
    cdef Graph graph
    cdef readonly Distances distances
    cdef dict ends
    cdef uint8_t[::1] is_end
    cdef double limit
    cdef int next_node, next_way

    cdef inline void _flag_end(self, int node) noexcept nogil
    cpdef read_ends(self, Marks marks, Box box)
    cpdef bint is_touched_by(self, Box box) except -1
    cdef double look_ahead(self, int node) noexcept nogil
    cpdef int next(self, int node) noexcept nogil
    cpdef int lay_path(self, Searcher search, int node) noexcept
    @cython.locals(per_x=Py_ssize_t, per_y=Py_ssize_t, x=Py_ssize_t, row=Py_ssize_t)
    cpdef copy_rows(self, double[::1] costs, bint y_up)
