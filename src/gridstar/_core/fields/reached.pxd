@cython.final
cdef class Reached:
    cdef Distances distances
    cdef bint has_states
    cdef uint32_t[::1] came_from, cheapest_states
    cdef double[::1] costs
    cdef int32_t[::1] node_of_block
    cdef uint8_t[::1] may_stop
    cdef dict passages
    cdef readonly int count

    cdef _flood(self, Searcher search, int start, Request request)
    cdef void _note_arrivals(self, Searcher search, Py_ssize_t count) noexcept nogil
    cdef _keep_states(self, Searcher search, Py_ssize_t states)
    cpdef double cost(self, int node) noexcept
    cpdef bint is_refused(self, int node) noexcept
    cpdef list stops(self)
    cpdef list reached(self)
    cpdef int last_entry(self, int node) noexcept
    cpdef tuple read_entry(self, int entry)
    cdef int _node_of(self, Py_ssize_t entry) noexcept nogil

cdef uint32_t _straightest_arrival(Searcher search, int node) noexcept nogil
