@cython.final
cdef class Alarms:
    cdef int64_t tick, serial
    cdef double key
    cdef int kind
    cdef Py_ssize_t place
    cdef Agenda agenda
    cdef object owner
    cdef int64_t[6] ticks
    cdef double[6] keys

    cpdef set(self, int kind, double time)
    cpdef double set_on_beat(self, int kind, int64_t beat) except -1
    cpdef queue(self, int kind, double key)
    cpdef clear(self, int kind)
    cpdef dict pending(self)
    cdef _change(self, int kind, int64_t tick, double key)
    cdef inline bint rings_before(self, Alarms other) noexcept

@cython.final
cdef class Agenda:
    cdef public double now
    cdef public int64_t tick
    cdef readonly int kind
    cdef double ticks_per_second
    cdef int64_t limit
    cdef list heap

    @cython.locals(first=Alarms)
    cpdef pop(self, int64_t limit, int last_kind)
    @cython.locals(first=Alarms)
    cpdef bint is_quiet(self) except -1
    @cython.locals(last=Alarms)
    cdef file(self, Alarms alarms)
    @cython.locals(other=Alarms, sibling=Alarms)
    cdef _sift(self, Alarms alarms, Py_ssize_t place)
    cdef inline Py_ssize_t _move(self, Alarms alarms, Py_ssize_t place) except -2
