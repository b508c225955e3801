@cython.final
cdef class RunningMinimum:
    cdef dict counts
    cdef list heap
    cdef Py_ssize_t size
    cdef readonly double least

    cdef replace(self, double old, double fresh)
    cdef _remove(self, double old)
