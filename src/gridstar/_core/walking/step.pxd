@cython.final
cdef class Step:
    cdef readonly object start, end
    cdef readonly double length
    cdef readonly bint link
    cdef public bint forced, reversible
    cdef public double done, since, until

    cpdef double progress(self, double now) noexcept nogil
    cdef double next_change(self, double now) noexcept nogil
    cpdef pause(self, double now)
    cpdef Step timed(self, double since, double until)
