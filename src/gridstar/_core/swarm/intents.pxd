@cython.final
cdef class Intents:
    cdef double[::1] x, y, heading_x, heading_y, stride, leash, remaining, gathered
    cdef uint16_t[::1] is_there, is_near_wall, contact
