cpdef double mean_cost(Marks marks, tuple start, tuple end) except -1
cpdef bint may_walk(Marks marks, tuple start, tuple end, tuple box) except -1
cpdef int node_under(Marks marks, double x, double y) noexcept nogil
@cython.locals(way=int)
cdef double _follow(Marks marks, double x, double y, double end_x, double end_y, bint checks_steps) noexcept nogil
cdef double _share_to_leave(int cell, double start, double end) noexcept nogil
@cython.locals(column=int, row=int, across=int, down=int)
cdef bint box_passes(Marks marks, double x, double y, double dx, double dy, double width, double height) noexcept nogil
cdef bint _may_turn(Marks marks, int node, int first, int second) noexcept nogil
cdef int _cell_of(double coordinate) noexcept nogil
cdef double clamped_share(double value) noexcept nogil
