cdef int turned(int ways, int eighths) noexcept nogil
cdef int way_toward(int dx, int dy) noexcept nogil
