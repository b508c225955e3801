cdef void expand_forward(Graph graph, Marks marks, Workspace work, int node) noexcept nogil
cdef void expand_backward(Graph graph, Marks marks, Workspace work, int node) noexcept nogil
cdef void _step_forward(Lattice lattice, Steps steps, Marks marks, Workspace work, int node) noexcept nogil
cdef void _step_backward(Lattice lattice, Steps steps, Workspace work, int node) noexcept nogil
cdef void _follow_links(Links links, Marks marks, Workspace work, int node) noexcept nogil
