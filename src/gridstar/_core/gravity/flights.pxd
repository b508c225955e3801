cdef class Flights(LinkKinds):
    cdef Graph graph
    cdef Lattice lattice
    cdef Arcs arcs
    cdef Sweep sweep
    cdef object sweep_lock
    cdef Steering steering
    cdef Landings landings
    cdef readonly Links given
    cdef RunningMinimum given_cost_per_cell
    cdef uint16_t[::1] lefts, rights, depths
    cdef int down_y, widest, deepest, highest
    cdef uint8_t[::1] is_stale
    cdef list stale

    cpdef clear_links(self)
    cpdef put_link(self, int source, int target, double cost)
    cpdef Box within_flight_of(self, Box box)
    @cython.locals(sees=bint)
    cpdef touch(self, Box box)
    cdef _make_stale(self, int node)
    @cython.locals(node=int)
    cpdef mend(self)
    @cython.locals(left=int, right=int, depth=int)
    cdef void _note_extent(self, int node) noexcept nogil
    @cython.locals(had_links=bint)
    cdef _put_links(self, int source)
    cpdef object describe(self, int source, int target)
    cpdef bint still_allows(self, int source, int target, object passage) except -1
    cdef double _cost_by(self, int arc, bint running, int target, int depth) noexcept
    cdef bint _flies(self, int source, int arc, bint running, int depth) except -1
