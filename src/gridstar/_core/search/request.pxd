@cython.final
cdef class Request:
    cdef public int within, facing
    cdef public bint sight, closest, fewest_turns, has_max_cost
    cdef public double limit, turn_cost
    cdef public list blocked, no_stop, must_stop
    cdef public dict extra_cost, goal_costs

    cdef mark(self, Marks marks, int start)
    cdef inline mark_ends(self, Marks marks, list goals)
    cdef double price_of(self, object goal) except -1

cpdef plain_amounts(list nodes, list values, object most)
