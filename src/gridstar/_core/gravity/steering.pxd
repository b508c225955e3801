@cython.final
cdef class Steering:
    cdef Sweep sweep
    cdef double[::1] lefts, rights

    @cython.locals(landings=int)
    cdef bint reaches(self, int x) noexcept
    cdef tuple course_to(self, int x)
    cdef void _find_gates(self, double x) noexcept
    cdef inline double _range(self) noexcept nogil
    @cython.locals(corner=int)
    cdef _pull_taut(self, int first, int last, double start, double x, double end, double end_x, list times, list across)
    @cython.locals(x=double, share=double, before=double)
    cdef bint allows(self, tuple times, tuple across) except -1
    cdef bint _is_clear(self, int stage, double x, double other) noexcept nogil
    @cython.locals(nearest=int)
    cdef int _nearest_span(self, int stage, double left, double right) noexcept nogil
    cdef inline double _gap(self, int span, double left, double right) noexcept nogil
