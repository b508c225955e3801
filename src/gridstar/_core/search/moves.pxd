cpdef bint is_step(Searcher search, int node, int ahead) noexcept
@cython.locals(node=int, behind=int, joined=bint)
cpdef bint is_route(Searcher search, list nodes) except -1
