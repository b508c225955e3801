@cython.final
cdef class DiscIndex:
    cdef Py_ssize_t count, most_bins, width, height
    cdef double left, top, per_bin, largest
    cdef int32_t[::1] added, columns, rows, by_column, column_starts, row_starts, slots, cursors
    cdef int64_t[::1] keys
    cdef double[::1] added_x, added_y, added_radius, x, y, radius

    cdef inline void clear(self) noexcept nogil
    cdef inline void add(self, int slot, double x, double y, double radius) noexcept nogil
    cdef void sort(self) noexcept nogil
    cdef void _choose_bins(self) noexcept nogil
    cdef inline int64_t key(self, int64_t column, int64_t row) noexcept nogil
    cdef inline int column_at(self, double x) noexcept nogil
    cdef inline int row_at(self, double y) noexcept nogil
    @cython.locals(pairs=Py_ssize_t, other=Py_ssize_t)
    cdef int find_pairs(self, int32_t[::1] firsts, int32_t[::1] seconds) noexcept nogil
    cdef list touching(self, double x, double y, double radius, double scale)
    cdef int _first_from(self, int64_t key) noexcept nogil
