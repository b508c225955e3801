@cython.final
cdef class HierarchyQuery:
    cdef PartTree tree
    cdef ArcTable up, down
    cdef Lattice lattice
    cdef Landmarks landmarks
    cdef Climb forward, backward
    cdef int32_t[::1] nodes, ahead
    cdef uint8_t[::1] ways
    cdef double cost
    cdef int top, top_part, parts_swept
    cdef Py_ssize_t length

    cdef _make_room(self, Py_ssize_t length)
    cdef double measure(self, int start, int goal) except -1
    cdef _climb(self, int start, int goal, double hoped)
    cdef unpack(self, int start, int goal)
    cdef void _meet(self, double hoped) noexcept nogil
    cdef void _compare_labels(self) noexcept nogil
    cdef bint _unpack(self) noexcept nogil
    cdef inline int _word_between(self, int source, int target) noexcept nogil
    cdef inline void _write(self, int word, int target) noexcept nogil
    cdef inline void _move(self, int way, int node) noexcept nogil
