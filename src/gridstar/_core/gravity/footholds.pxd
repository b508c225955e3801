@cython.final
cdef class Footholds:
    cdef Steps steps
    cdef Lattice lattice
    cdef double[::1] codes, ladders, platforms
    cdef int down_y, feet_y, walled_down, walled_up
    cdef uint16_t[::1] ground

    cpdef name_tiles(self, double[::1] codes, double[::1] ladders, double[::1] platforms)
    cpdef Box resting_on(self, Box box)
    @cython.locals(ground=int)
    cpdef survey(self, Box box)
    @cython.locals(support=int, ladder=int)
    cdef int _support(self, int left, int feet) noexcept nogil
    @cython.locals(index=Py_ssize_t)
    cdef inline bint _holds(self, double[::1] tiles, int x, int y) noexcept nogil
    cdef inline bint has_edge(self, int node, int side) noexcept nogil
