@cython.final
cdef class Collector:
    cdef Lattice lattice
    cdef uint64_t[::1] bits, summary
    cdef int first_word, last_word, count
    cdef object output
    cdef int32_t[::1] numbers

    cdef inline void add(self, int node) noexcept nogil
    @cython.locals(lowest=uint64_t, highest=uint64_t, fresh=uint64_t)
    cdef void add_run(self, int first, int last) noexcept nogil
    cdef inline void _open_word(self, int word) noexcept nogil
    @cython.locals(place=int)
    cdef object hand_over(self)
    cdef int list_nodes(self) except -1
    cdef inline int _make_room(self) except -1
    @cython.locals(count=int, word=int, bits=uint64_t)
    cdef int _empty(self) noexcept nogil
    @cython.locals(y=int, row_start=int)
    cdef void _turn_into_indices(self, int count) noexcept nogil
