cpdef int64_t node_effort(Searcher search) noexcept
cpdef int64_t unpacking_effort(int64_t steps) noexcept
