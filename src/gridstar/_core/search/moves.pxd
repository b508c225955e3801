cpdef bint is_step(Search search, int node, int ahead) noexcept
@cython.locals(node=int, behind=int, joined=bint)
cpdef bint is_route(Search search, list nodes) except -1
