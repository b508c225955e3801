@cython.final
cdef class Estimate:
    cdef Graph graph
    cdef Lattice lattice
    cdef Steps steps
    cdef Landmarks landmarks
    cdef Beacons goals
    cdef LinkBeacons by_links
    cdef int goal_half_x, goal_y, leftmost, rightmost, deepest
    cdef double scale, shrink, goal_price, even_cost, gain_cost
    cdef bint is_aimed, is_one_cell, uses_links, uses_landmarks
    cdef int16_t[32] lowest_goal, highest_goal

    cdef reset(self)
    cdef void add_goal(self, int goal, int within, double price, Py_ssize_t goal_count) noexcept nogil
    cdef void _widen_bounds(self, int left, int top, int right, int bottom, int within) noexcept nogil
    cdef inline int _gain_to_come(self, int x, int y) noexcept nogil
    cdef sharpen(self, Marks marks, int start, bint by_floor)
    cdef use_landmarks(self, Landmarks landmarks, Marks marks)
    cdef void _add_landmark_goal(self, Py_ssize_t node) noexcept nogil
    cdef double at(self, Py_ssize_t node) noexcept nogil
    cdef inline double at_xy(self, Py_ssize_t node, int half_x, int y) noexcept nogil
    cdef inline void fetch(self, Py_ssize_t node) noexcept nogil
    cdef inline void fetch_around(self, Py_ssize_t node) noexcept nogil
    @cython.locals(ahead=int16_t, behind=int16_t, value=int16_t, above=int16_t, below=int16_t)
    cdef inline double _by_landmarks(self, Py_ssize_t node) noexcept nogil
