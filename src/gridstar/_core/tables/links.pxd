cdef class LinkKinds:
    cdef readonly dict named

    cpdef object describe(self, int source, int target)
    cpdef bint still_allows(self, int source, int target, object passage) except -1

@cython.final
cdef class Links:
    cdef readonly LinkKinds kinds
    cdef readonly int count
    cdef int most_at_a_node, filled, runs
    cdef int32_t[::1] keys, firsts, ends, limits, sources, targets
    cdef double[::1] costs
    cdef object order

    cdef clear(self)
    cdef _allocate(self, Py_ssize_t capacity, Py_ssize_t runs)
    cdef inline Py_ssize_t slot(self, int64_t node) noexcept nogil
    cdef inline bint any_leave(self, int node) noexcept nogil
    cpdef double cost_between(self, int source, int target) noexcept nogil
    cpdef list targets_of(self, int source)
    cdef int _place_of(self, Py_ssize_t slot, int target) noexcept nogil
    @cython.locals(node=int)
    cdef object in_order(self)
    cdef put(self, int source, int target, double cost)
    cdef void _remove(self, Py_ssize_t slot, int target) noexcept nogil
    cdef void _insert(self, Py_ssize_t slot, int source, int target, double cost) noexcept nogil
    cdef Py_ssize_t _slot_with_room(self, int source) except -1
    cdef _compact(self, Py_ssize_t capacity)
    cdef void _append_run(self, int source, int32_t[::1] targets, double[::1] costs, int first, int end, int spare) noexcept nogil
    cdef inline void _write(self, int link, int source, int target, double cost) noexcept nogil
