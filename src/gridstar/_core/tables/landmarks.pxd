@cython.final
cdef class Landmarks:
    cdef int16_t[::1] table
    cdef double[::1] costs
    cdef double unit
    cdef bint reversible
    cdef int rounding, columns

    cdef clear(self)
    cdef inline void write(self, Py_ssize_t node, int column, double cost, bint toward_landmark) noexcept nogil
