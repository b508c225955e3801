@cython.final
cdef class Components:
    cdef int32_t[::1] first_edge, targets, component_of, first_onward, onward, waiting, low, next_edges, way_down
    cdef int count, height, depth

    @cython.locals(root=int)
    cdef find(self, int32_t[::1] first_edge, int32_t[::1] targets)
    cdef inline void _descend_to(self, int vertex) noexcept nogil
    cdef inline void _take_a_step(self, int vertex, int edge) noexcept nogil
    cdef void _close_component(self, int bottom) noexcept nogil
