@cython.final
cdef class RegionMap:
    cdef Parts parts
    cdef int count, part_count
    cdef int32_t[::1] first_part, region_of_part, floor_of_part, first_onward, onward

    @cython.locals(first_exit=int32_t[::1], targets=int32_t[::1])
    cdef _find_regions(self, uint64_t[::1] codes)
    cdef _find_floors(self, uint64_t[::1] codes)
    cdef int _root(self, int part) noexcept nogil
    cdef inline int _source_in(self, uint64_t code) noexcept nogil
    cdef inline int _target_in(self, uint64_t code) noexcept nogil
    cdef inline int _part_named(self, int name) noexcept nogil
    cdef inline int part_at(self, int node, int chunk) noexcept nogil
    cdef inline int region_at(self, int node) noexcept nogil
    cdef inline int floor_at(self, int node) noexcept nogil
    cdef inline bint is_dead_end(self, int region) noexcept nogil
    @cython.locals(is_reached=uint8_t[::1], behind=int)
    cdef uint8_t[::1] downstream_of(self, int region)
