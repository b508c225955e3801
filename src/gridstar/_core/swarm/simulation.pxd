@cython.final
cdef class Simulation:
    cdef Movers movers
    cdef Walls walls
    cdef Navigator navigator
    cdef Intents intents
    cdef Contacts contacts
    cdef DiscIndex shown
    cdef int32_t[::1] by_walls, reporters
    cdef readonly int reports
    cdef bint is_busy

    cpdef make_room(self)
    cpdef bint tick(self) except -1
    cpdef list reporting(self)
    cdef inline void _set_out(self, Py_ssize_t slot) noexcept nogil
    cdef void _walk(self, Py_ssize_t slot, double dx, double dy) noexcept nogil
    cdef inline void _stride(self, Py_ssize_t slot, double heading_x, double heading_y, double length) noexcept nogil
    cdef inline void _head_for_aim(self, Py_ssize_t slot) noexcept nogil
    cdef void _take_blow(self, Py_ssize_t slot) noexcept nogil
    cdef int _list_those_pushed_by_walls(self) noexcept nogil
    cdef inline void _restrain(self, Py_ssize_t slot) noexcept nogil
    cdef inline void _move(self, Py_ssize_t slot) noexcept nogil
    @cython.locals(drift_x=double, drift_y=double, headway=double)
    cdef inline void _count_stall(self, Py_ssize_t slot) noexcept nogil
    @cython.locals(is_there=bint, was_resting=bint, is_held_up=bint, rests=bint)
    cdef inline void _take_stock(self, Py_ssize_t slot) noexcept nogil
    @cython.locals(is_touching=bint)
    cdef inline void _note_catch(self, Py_ssize_t slot, bint is_there) noexcept nogil
    cdef inline void _report(self, Py_ssize_t slot) noexcept nogil
    cpdef void locate(self, int slot, double early) noexcept nogil
    cpdef object positions(self, int32_t[::1] slots, double early)
    cdef void _write_positions(self, double[::1] xy, int32_t[::1] slots, double early) noexcept nogil
    cpdef index_positions(self, double early)
    cpdef list touching(self, double x, double y, double radius, double scale)
