@cython.locals(x=double, y=double, to_x=double, to_y=double, time=double, least=double)
cpdef bint come_near(
    double complex apart, double complex our_way, Step ours, double complex their_way, Step theirs, double now, double gap
) noexcept
cdef double _closest_approach(double x, double y, double dx, double dy) noexcept nogil
