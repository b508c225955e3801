cdef list _numbers, _shared_cells, _numpy_parts

cdef class PathData:
    cdef readonly object _xy, _costs, _links, _status, _expanded, _unit
    cdef object _cells

@cython.locals(cells=list, index=Py_ssize_t)
cdef tuple _paired(const int64_t[::1] xy)
cdef object _cell_at(int64_t x, int64_t y)
@cython.locals(cell=tuple)
cdef tuple _new_cell(int64_t x, int64_t y)
cdef object _number(int64_t value)
