@cython.locals(box=Box)
cpdef bint repair(Field field, Searcher search, list boxes) except -1
cdef double _cost_by_neighbors(Field field, int node) except -1
cdef _drop_if_stranded(Field field, Workspace work, int node)
cdef bint _drop_dependants(Field field, Workspace work) except -1
cdef _seed_if_better(Field field, Workspace work, int node)
