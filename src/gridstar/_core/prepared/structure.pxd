cdef int part_of(int vertex) noexcept nogil
cdef int member_of(int vertex) noexcept nogil
cdef int vertex_in(int part, int member) noexcept nogil

@cython.final
cdef class PartTree:
    cdef int32_t[::1] vertex_of, records, vertices, nodes
    cdef uint8_t[::1] stale
    cdef int part_count
    cdef int64_t column_count, arc_count

    cdef int room_for_parts(self) noexcept nogil
    cdef bint has_room(self, int columns) noexcept nogil
    cdef int64_t bytes_held(self) noexcept nogil
    cdef reserve(self, int columns)
    cdef inline int get(self, Py_ssize_t part, int field) noexcept nogil
    cdef inline void put(self, Py_ssize_t part, int field, int value) noexcept nogil
    cdef inline int width(self, int part) noexcept nogil
    cdef inline Py_ssize_t row_start(self, int part, Py_ssize_t member) noexcept nogil
    cdef inline Py_ssize_t arcs_in(self, int part) noexcept nogil
    cdef inline int row_length(self, int vertex) noexcept nogil
    cdef inline int home(self, int vertex) noexcept nogil
    cdef inline int vertex_at(self, int part, int column) noexcept nogil
    cdef int column_of(self, int part, int vertex) noexcept nogil
    cdef inline bint borders_on(self, int part, int vertex, int column) noexcept nogil
    cdef inline void align(self, int part, int count, int ancestor, int32_t[::1] columns) noexcept nogil
    cdef int common_ancestor(self, int part, int other) noexcept nogil
    cdef int add_part(self, int parent) noexcept nogil
    cdef int column_price(self, int part) noexcept nogil
    cdef int columns_with(self, int part, int spare) noexcept nogil
    cdef void claim_room(self, int part, int spare) noexcept nogil
    cdef void add_boundary(self, int part, int column, int vertex, int node) noexcept nogil
    cdef int add_member(self, int part, int node) noexcept nogil
    cdef void copy_column(self, int source, int target) noexcept nogil
