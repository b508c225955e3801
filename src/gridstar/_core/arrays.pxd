cdef object doubles(double value, int64_t length)
cdef object integers(str typecode, object value, int64_t length)
cdef object lengthened(object values, int64_t length)
