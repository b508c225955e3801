@cython.final
cdef class Regions:
    cdef Steps steps
    cdef Links links_out, links_in
    cdef object lock
    cdef RegionMap ready, latest

    cdef touch(self, Box box)
    cdef touch_node(self, int node)
    cpdef RegionMap current(self)
    cdef inline RegionMap if_worth(self, int64_t expanded)
    @cython.locals(parts=Parts)
    cdef RegionMap _mended(self)
