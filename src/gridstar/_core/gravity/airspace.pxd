@cython.final
cdef class Airspace:
    cdef Footholds footholds
    cdef int down
    cdef uint8_t[::1] bands

    cpdef update(self, Box box)
    @cython.locals(band=int)
    cdef inline int _band_below(self, int node) noexcept nogil
