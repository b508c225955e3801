@cython.locals(end=int)
cdef bint answer_by_hierarchy(HierarchyQuery query, Searcher search, int start, list ends) except -1
@cython.locals(end=int, cheapest=int)
cdef int _cheapest_end(HierarchyQuery query, Marks marks, int start, list ends) except -1
cdef bint _meets_a_mark(HierarchyQuery query, Marks marks) noexcept
cdef void _lay_unpacked_path(HierarchyQuery query, Searcher search) noexcept
