cdef object doubles(double value, Py_ssize_t length)
cdef object integers(str typecode, object value, Py_ssize_t length)
cdef int first_at_least(int32_t[::1] values, int wanted) noexcept nogil
cdef object lengthened(object values, Py_ssize_t length)
