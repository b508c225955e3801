@cython.final
cdef class Arcs:
    cdef double world_pull, world_jump, row_height, pull, run, speed_gain
    cdef int deepest, count
    cdef double[::1] heights

    cdef int rise(self, int arc) noexcept nogil
    cdef inline double speed(self, int arc, int depth) noexcept nogil
    cdef inline double landing_time(self, int arc, int depth) noexcept nogil
    cdef inline double margin(self, double speed, double time) noexcept nogil
    cdef inline double margin_before_floor(self, double speed, double time) noexcept nogil
    cdef inline double error(self, double speed, double time) noexcept nogil
    cdef inline double cost(self, double seconds, int depth) noexcept nogil
    cdef double launch(self, int arc) noexcept nogil

@cython.locals(rows=double, height=double)
cdef list _heights(double jump, double pull)
