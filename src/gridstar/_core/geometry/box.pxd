@cython.final
cdef class Box:
    cdef Lattice lattice
    cdef readonly int left, top, right, bottom

    cpdef Box covering(self, int width, int height)
    cdef Box covered(self, int width, int height)
    cpdef Box grown(self, int before, int after)
    cpdef list around(self, int before, int after)
    cpdef int cell_count(self)
    cdef inline int row_start(self, int y) noexcept nogil
    cdef inline int row_end(self, int y) noexcept nogil

cdef list _pieces(int low, int high, int size, bint wraps)
