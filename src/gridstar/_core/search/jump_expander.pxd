@cython.final
cdef class JumpExpander:
    cdef Lattice lattice
    cdef Steps steps
    cdef JumpStops stops
    cdef Marks marks
    cdef Workspace work
    cdef StepExpander single_steps
    cdef uint64_t[::1] marked_words
    cdef int32_t[::1] drawn_words
    cdef int drawn, spread
    cdef Py_ssize_t[8] goal_positions, left_strides, right_strides
    cdef Py_ssize_t goal
    cdef double step_cost, least_detour, cells_per_cost, longest_run, distance
    cdef uint32_t[::1] landings
    cdef double[::1] landing_costs

    cdef bint aim(self, int start) except -1
    cdef inline void erase_marks(self) noexcept nogil
    @cython.locals(drawn=int)
    cdef void _draw_marks(self) noexcept nogil
    cdef inline void expand(self, Py_ssize_t node, bint special_cases) noexcept nogil
    cdef inline bint is_irregular(self, Py_ssize_t position, bint special_cases) noexcept nogil
    cdef void _step(self, Py_ssize_t node, double cost, int way) noexcept nogil
    cdef inline int _ways_onward(self, Py_ssize_t node, int way, bint special_cases) noexcept nogil
    cdef inline Py_ssize_t _sweep(self, Py_ssize_t landed, Py_ssize_t node, int x, int y, double cost, int way, bint special_cases) noexcept nogil
    cdef inline void _fetch_ahead(self, Py_ssize_t position, Py_ssize_t stride) noexcept nogil
    cdef inline bint _must_turn(self, Py_ssize_t node, int way) noexcept nogil
    @cython.locals(stop=Py_ssize_t)
    cdef inline Py_ssize_t _run(self, int way, Py_ssize_t position, bint special_cases) noexcept nogil
    cdef inline Py_ssize_t _is_wall(self, Py_ssize_t position, bint special_cases) noexcept nogil
    cdef inline uint64_t _stops_in(self, Py_ssize_t index, bint special_cases) noexcept nogil
    cdef inline void _land(self, Py_ssize_t landing, Py_ssize_t node, double cost, int way, Py_ssize_t steps) noexcept nogil
    cdef inline void _queue_landings(self, Py_ssize_t landed, Py_ssize_t parent) noexcept nogil
