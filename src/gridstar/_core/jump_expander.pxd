@cython.final
cdef class JumpExpander:
    cdef Lattice lattice
    cdef Steps steps
    cdef Stops stops
    cdef Workspace work
    cdef int[8] goal_positions
    cdef int goal, parent, longest_jump, distance
    cdef double step_cost

    cdef void aim(self, int start, int goal) noexcept nogil
    cdef void expand(self, Py_ssize_t node) noexcept nogil
    cdef inline bint _sweeps(self, int way) noexcept nogil
    cdef inline void _go(self, Py_ssize_t node, int x, int y, double cost, int way) noexcept nogil
    cdef void _sweep(self, Py_ssize_t node, int x, int y, double cost, int way) noexcept nogil
    cdef inline void _run(self, Py_ssize_t node, int x, int y, double cost, int way, int position) noexcept nogil
    cdef inline int _before_goal(self, int way, int position, int stop) noexcept nogil
    cdef void _land(self, Py_ssize_t node, int x, int y, double cost, int way, int count) noexcept nogil
