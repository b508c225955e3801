cpdef bint is_at(PathData path, Py_ssize_t index, object cell) except -1
@cython.locals(first=Py_ssize_t, each=Py_ssize_t)
cpdef list cells_ahead(PathData path, Py_ssize_t index, object cell, Py_ssize_t count)
@cython.locals(xy=int64_t[::1], index=Py_ssize_t, nearest=int64_t, left=int64_t, top=int64_t, right=int64_t, bottom=int64_t)
cpdef bint passes_through(PathData path, Py_ssize_t first, list rects) except -1
