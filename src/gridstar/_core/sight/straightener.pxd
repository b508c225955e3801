@cython.final
cdef class Straightener:
    cdef Plane plane
    cdef Searcher search
    cdef Segment segment
    cdef Clearance clearance
    cdef int32_t[::1] nodes, kept
    cdef double[::1] totals
    cdef int count
    cdef double box_width, box_height

    @cython.locals(index=int, first=int, node=int, ahead=int, is_leap=bint)
    cpdef list needed_nodes(self, object link_ends)
    @cython.locals(fixed=int, index=int)
    cdef void _straighten(self, int first, int last) noexcept nogil
    cdef inline void _keep(self, int index) noexcept nogil
    @cython.locals(good=int, bad=int, middle=int)
    cdef int _far_end(self, int first, int last) noexcept nogil
    @cython.locals(node=int, end=int, replaced=double)
    cdef bint _is_shortcut(self, int first, int last) noexcept nogil
    cdef bint _has_room_for_box(self, int node, int end) noexcept nogil
