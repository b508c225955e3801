@cython.final
cdef class Hierarchy:
    cdef Graph graph
    cdef Neighbors neighbors
    cdef public Landmarks landmarks
    cdef PartTree tree
    cdef Dissection dissection
    cdef Growth growth
    cdef list idle_queries
    cdef int32_t[::1] edited
    cdef uint8_t[::1] is_edited
    cdef int stage, edited_count
    cdef int64_t memory
    cdef readonly int64_t built_arcs

    cdef _forget(self, int stage)
    cdef start_afresh(self)
    cdef abandon(self)
    cpdef bint is_abandoned(self) noexcept
    cpdef bint is_ordered(self) noexcept
    cpdef bint is_ready(self) noexcept
    cpdef follow(self, Graph graph)
    cdef void touch(self, int node) noexcept
    cdef double edited_share(self) noexcept
    cpdef int64_t advance(self, int64_t effort) except -1
    cdef int64_t _begin(self) except -1
    cdef int64_t _order(self, Dissection dissection, int64_t effort) except -1
    @cython.locals(tables=int64_t)
    cdef int64_t _room_for_arcs(self) noexcept
    cdef int64_t _allocate(self) except -1
    cdef int64_t _take_in_edit(self) except -1
    cpdef int64_t climb_effort(self, int start, int goal) noexcept
    cdef HierarchyQuery lend_query(self)
