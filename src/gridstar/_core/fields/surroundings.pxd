@cython.final
cdef class Surroundings:
    cdef Pool pool
    cdef Numbering numbering

    cpdef moves(self, object cell)
    cpdef nearer(self, Distances distances, object cell)
    cpdef field_to(self, object cell, double limit)

cpdef dict _list_moves(Query query, Numbering numbering, int node)
cpdef list _list_nearer(Query query, Numbering numbering, Distances distances, int node)
cpdef Field _flood_from(Query query, int node, double limit)
