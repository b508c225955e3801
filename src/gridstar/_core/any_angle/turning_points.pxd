@cython.locals(x=double, y=double, next_x=double, next_y=double)
cpdef list turning_points(ConeSearch search, tuple start, tuple goal)
cdef double _corner_position(ConeSearch search, int axis, int corner) noexcept nogil
cdef bint _is_off_segment(ConeSearch search, double x, double y, double end_x, double end_y) noexcept nogil
cpdef list centre_line(ConeSearch search)
