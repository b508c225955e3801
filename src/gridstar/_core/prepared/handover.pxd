@cython.locals(link=int)
cpdef copy_map(Graph graph, Graph copy)
cpdef hand_over(Accelerator accelerator, Graph copy, Graph graph)
cdef bint _has_changed(int node, Graph copy, Graph graph) noexcept nogil
@cython.locals(link=int)
cdef _touch_unshared_links(Accelerator accelerator, Graph one, Graph other)
