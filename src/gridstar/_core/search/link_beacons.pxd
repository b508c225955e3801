@cython.final
cdef class LinkBeacons:
    cdef Graph graph
    cdef Lattice lattice
    cdef Links links
    cdef Beacons beacons
    cdef bint by_floor
    cdef RegionMap regions
    cdef object listed
    cdef Heap heap
    cdef double[::1] rests
    cdef int32_t[::1] order, first_into, next_into, group_of_floor

    cdef inline int group_of(self, int node) noexcept nogil
    cdef inline double at(self, int node, int half_x, int y) noexcept nogil
    @cython.locals(groups=int)
    cdef place(self, Beacons goals, Marks marks, bint by_floor)
    @cython.locals(groups=int)
    cdef int _number_floors(self, Marks marks) except -1
    cdef int _give_a_group(self, int node, int groups) noexcept nogil
    cdef void _place_goals(self, Beacons goals, Marks marks) noexcept nogil
    cdef _enter(self, int link)
    cdef _offer(self, int link, double onward)
    cdef _take(self, int link)
