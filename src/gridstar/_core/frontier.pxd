@cython.final
cdef class Frontier:
    cdef Heap heap
    cdef int32_t[::1] tops, nodes, below
    cdef uint64_t[::1] occupied
    cdef int64_t current
    cdef double buckets_per_cost, floor
    cdef bint exact
    cdef Py_ssize_t size, capacity, on_deck, last_used, last_popped

    cdef void reset(self, double bucket_width) noexcept nogil
    cdef reserve(self, int room)
    cdef inline void push(self, Py_ssize_t node, double key) noexcept nogil
    @cython.locals(from_ring=bint)
    cdef inline Py_ssize_t pop(self, bint looks_ahead) noexcept nogil
    cdef inline Py_ssize_t _take_from_ring(self) noexcept nogil
    cdef bint _move_to_next_bucket(self) noexcept nogil
    cdef void become_exact(self) noexcept nogil
