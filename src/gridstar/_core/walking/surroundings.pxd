@cython.final
cdef class Surroundings:
    cdef Pool pool
    cdef Numbering numbering

    cpdef moves(self, object cell)
    cpdef double cost(self, Field field, object cell) except -1
    cpdef list lane(self, Field field, object cell, Py_ssize_t count)
    cpdef path(self, Field field, object cell, object status)
    cpdef nearer(self, Field field, object cell)
    cpdef field_to(self, object cell, double limit)

cpdef dict _list_moves(Query query, Numbering numbering, int node)
cpdef _copy_path(Query query, Field field, int node, object status)
cpdef list _list_nearer(Query query, Numbering numbering, Field field, int node)
cpdef Field _flood_from(Query query, int node, double limit)
