cpdef bint is_connected(Searcher search, int start, int goal, Request request) except -1
@cython.locals(goal=int)
cpdef list goals_that_see_into(Box box, object goals, Request request)
@cython.locals(node=int)
cdef list nearest_reached(Searcher search, list goals)
