@cython.locals(total=double, done=double, dearest=double)
cdef double shortcut_cost(Segment segment, Marks marks, int node, int end) noexcept nogil
cdef double step_as_shortcut_cost(Plane plane, Marks marks, int node, int ahead) noexcept nogil
cdef bint crosses_seam_between(Plane plane, int node, int end) noexcept nogil
@cython.locals(is_legal=bint)
cdef bint may_cross(Marks marks, int node, int way) noexcept nogil
cdef bint _is_free_of_tolls(Marks marks, int node) noexcept nogil
