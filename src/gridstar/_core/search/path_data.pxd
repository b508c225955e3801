cdef list _numpy_parts

cdef class PathData:
    cdef readonly object _xy, _costs, _links, _status, _expanded, _unit
    cdef object _cells

@cython.locals(cells=list, index=Py_ssize_t)
cdef tuple _paired(const int64_t[::1] xy)
