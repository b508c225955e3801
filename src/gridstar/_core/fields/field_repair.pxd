@cython.locals(box=Box)
cpdef repair(Field field, Searcher search, list boxes)
cdef double _cost_by_neighbors(Field field, int node) except -1
cdef _drop_if_stranded(Field field, Workspace work, int node)
cdef _drop_dependants(Field field, Workspace work)
cdef _seed_if_better(Field field, Workspace work, int node)
