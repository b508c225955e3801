cdef list _numbers, _shared_cells

cdef tuple shared_cell(int64_t x, int64_t y)
@cython.locals(cell=tuple)
cdef tuple _new_cell(int64_t x, int64_t y)
cdef object _number(int64_t value)
