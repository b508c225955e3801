@cython.final
cdef class StepExpander:
    cdef Lattice lattice
    cdef Steps steps
    cdef Links links_out, links_in
    cdef Marks marks
    cdef Workspace work

    cdef inline int promising_ways(self, Py_ssize_t node, bint special_cases) noexcept nogil
    cdef inline void forward(self, Py_ssize_t node, int ways, bint special_cases) noexcept nogil
    cdef inline void backward(self, Py_ssize_t node, bint special_cases) noexcept nogil
    cdef inline void _step_back_at_once(self, Py_ssize_t node, int legal) noexcept nogil
    cdef inline void _step_back(self, Py_ssize_t node, int ways, double total) noexcept nogil
    cdef void _step_back_one_by_one(self, Py_ssize_t node, int ways) noexcept nogil
    cdef inline int _beats(self, Py_ssize_t node, double cost, double length) noexcept nogil
    cdef inline int _exceeds(self, Py_ssize_t node, double cost) noexcept nogil
    cdef inline void _fetch(self, Py_ssize_t node) noexcept nogil
    cdef void _follow(self, Links links, Py_ssize_t node) noexcept nogil
