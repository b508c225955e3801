@cython.final
cdef class Landmarks:
    cdef int16_t[::1] table
    cdef double[::1] costs
    cdef double unit
    cdef bint reversible, is_valid
    cdef int rounding, columns

    cdef clear(self)
    cdef inline void write(self, Py_ssize_t node, int column, double cost, bint toward_landmark) noexcept nogil
    @cython.locals(ahead=int16_t, behind=int16_t, gain=int16_t, loss=int16_t)
    cdef inline double between(self, Py_ssize_t source, Py_ssize_t target) noexcept nogil
