@cython.locals(index=Py_ssize_t)
cpdef Py_ssize_t index_in(PathData path, Py_ssize_t first, Py_ssize_t count, object cell) except -2
cpdef cell_after(PathData path, Py_ssize_t index, object cell)
@cython.locals(each=Py_ssize_t)
cpdef list cells_after(PathData path, Py_ssize_t index, Py_ssize_t count)
@cython.locals(xy=int64_t[::1], index=Py_ssize_t, nearest=int64_t, left=int64_t, top=int64_t, right=int64_t, bottom=int64_t)
cpdef bint passes_through(PathData path, Py_ssize_t first, list rects) except -1
