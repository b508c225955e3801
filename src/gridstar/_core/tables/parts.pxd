cdef uint64_t exit_code(int source, int target, bint is_link) noexcept nogil

@cython.final
cdef class Parts:
    cdef Steps steps
    cdef Lattice lattice
    cdef Links links_out, links_in
    cdef int columns, chunks
    cdef uint16_t[::1] labels, old_labels
    cdef int32_t[::1] counts, queue
    cdef list exits
    cdef set edited

    cdef inline int chunk_at(self, int x, int y) noexcept nogil
    cdef inline int chunk_of(self, int node) noexcept nogil
    cdef Box box_of(self, int chunk)
    cdef touch(self, Box box)
    @cython.locals(has_changed=bint, chunk=int)
    cdef bint mend(self) except -1
    @cython.locals(count=int, place=int)
    cdef int _label(self, Box box) noexcept nogil
    @cython.locals(ways=int, ahead=int)
    cdef void _flood(self, int seed, int label) noexcept nogil
    @cython.locals(ways=int, place=int)
    cdef _add_chunks_that_lead_to_new_labels(self, Box box, set chunks)
    @cython.locals(ways=int, source=int, latest=uint64_t)
    cdef bytes _exits_of(self, int chunk)
    cdef _add_links(self, int node, int source, set codes)
    cdef inline int _name_at(self, int node) noexcept nogil

cdef bint _is_on_rim(Box box, int node, int y) noexcept nogil
