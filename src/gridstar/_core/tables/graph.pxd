@cython.final
cdef class Graph:
    cdef readonly Lattice lattice
    cdef readonly Steps steps
    cdef readonly CostRange cost_range
    cdef readonly Links links_out, links_in
    cdef readonly RunningMinimum link_cost, link_cost_per_cell
    cdef readonly JumpStops stops
    cdef readonly Regions regions
    cdef readonly Accelerator accelerator

    @cython.locals(link=int)
    cpdef clear_links(self)
    cpdef put_link(self, int source, int target, double cost)
    cdef _touch_link(self, int source, int target)
    cpdef connect(self, Box box)
    cpdef bint is_two_way(self) noexcept
    cdef bint is_reversible(self) noexcept
    cpdef bint has_shortcuts(self) noexcept
