@cython.final
cdef class Walls:
    cdef double grid_left, grid_top, tile_width, tile_height, per_width, per_height
    cdef Py_ssize_t width, height, first
    cdef uint16_t[::1] sides
    cdef double[::1] overhang_x, overhang_y
    cdef double left, top, clear_x, clear_y
    cdef readonly double tile, x, y

    cdef make_room(self, Py_ssize_t terrain, int columns, int rows)
    cdef inline void select(self, Py_ssize_t terrain, double radius) noexcept nogil
    cdef inline int column_at(self, double x) noexcept nogil
    cdef inline int row_at(self, double y) noexcept nogil
    cdef inline int sides_of(self, int column, int row) noexcept nogil
    cdef inline int sides_at(self, double x, double y) noexcept nogil
    @cython.locals(pieces=int64_t, length=double)
    cdef void slide(self, double x, double y, double to_x, double to_y) noexcept nogil
    cdef void _step_to(self, double x, double y) noexcept nogil
    cdef inline bint _may_cross(self, int column, int row, int side) noexcept nogil
    @cython.locals(is_east=bint, is_south=bint)
    cdef inline void confine(self, int column, int row, double x, double y) noexcept nogil
    cdef inline double _margin(self, int sides, int side, double clearance) noexcept nogil
    cdef inline void _round_corner(self, double corner_x, double corner_y) noexcept nogil
    @cython.locals(is_inside=bint, is_on_a_corner=bint)
    cdef void put_in(self, int column, int row, double x, double y) noexcept nogil
