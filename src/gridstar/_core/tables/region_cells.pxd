cpdef cells_of_region(RegionMap regions, int node)
cdef _collect_from_chunk(RegionMap regions, int region, int chunk, Collector collector)
@cython.locals(places=int32_t[::1], total=int)
cpdef list cells_of_all_regions(RegionMap regions)
@cython.locals(index=int, row=int, column=int, x=int, y=int)
cdef void _deal_cells(RegionMap regions, int32_t[::1] places, int32_t[::1] cells) noexcept nogil
