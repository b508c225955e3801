@cython.final
cdef class LandmarkPlacement:
    cdef Searcher search
    cdef Graph graph
    cdef double[::1] remoteness
    cdef readonly Landmarks landmarks
    cdef list seeds
    cdef int column, next_landmark

    cdef int _farthest_from(self, int seed) except -1
    @cython.locals(toward_landmark=bint, bottom=double)
    cdef _fill_next_column(self)
    cdef void _write_column(self, double bottom, bint toward_landmark) noexcept nogil
    cdef double _median_cost(self) except -1
    cdef int _most_remote(self) noexcept nogil
    cdef _flood(self, int seed, bint backward)
