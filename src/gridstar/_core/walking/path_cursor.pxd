@cython.final
cdef class PathCursor:
    cdef const int64_t[::1] xy
    cdef bint has_links
    cdef readonly Py_ssize_t index, last

    @cython.locals(x=int64_t, y=int64_t, index=Py_ssize_t)
    cpdef Py_ssize_t find(self, object cell) except -2
    cpdef Py_ssize_t seek(self, object cell) except -2
    cpdef advance(self)
    @cython.locals(x=int64_t, y=int64_t)
    cpdef after(self, object cell)
    cpdef tuple cell(self, Py_ssize_t index)
    @cython.locals(each=Py_ssize_t)
    cpdef list cells_after(self, Py_ssize_t index, Py_ssize_t count)
    @cython.locals(index=Py_ssize_t, nearest=int64_t, left=int64_t, top=int64_t, right=int64_t, bottom=int64_t)
    cpdef bint passes_through(self, list rects) except -1
