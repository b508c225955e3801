@cython.locals(is_open=bint)
cpdef bint has_open_end(Search search, int joined_to) noexcept nogil
@cython.locals(node=int)
cdef list closest_reached(Search search, list goals)
cpdef list nearest_stops(Marks marks, int half_x, int y, int size, double beyond_x, double beyond_y)
cdef double _excess(double gap, double beyond) noexcept nogil
cdef int _widest_gap(double excess, double beyond, int most) noexcept nogil
