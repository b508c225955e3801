cdef int word_of_step(int way) noexcept nogil
cdef int first_way_in(int word) noexcept nogil
cdef int after_first_step(int word) noexcept nogil
cdef int word_through(int middle, int first, int second) noexcept nogil
cdef object _extended(object values, object more)

@cython.final
cdef class ArcTable:
    cdef bint is_upward
    cdef object cost_array, word_array
    cdef double[::1] costs, new_costs
    cdef int32_t[::1] words, new_words

    cdef lengthen(self, Py_ssize_t more)
    cdef widen(self, int columns)
    cdef inline void doubt(self, Py_ssize_t arc) noexcept nogil
    cdef inline void load(self, Py_ssize_t row_start, Py_ssize_t column, bint is_wanted) noexcept nogil
    cdef inline void offer(self, int column, double cost, int word) noexcept nogil
    cdef inline bint differs(self, Py_ssize_t row_start, Py_ssize_t column) noexcept nogil
    cdef void store(self, Py_ssize_t row_start, Py_ssize_t length) noexcept nogil
    cdef void erase(self, Py_ssize_t first, Py_ssize_t count) noexcept nogil
    cdef void move(self, Py_ssize_t source, Py_ssize_t target, Py_ssize_t count) noexcept nogil
