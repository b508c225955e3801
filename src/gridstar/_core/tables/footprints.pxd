cdef void price_cells(double[::1] costs, Box box, double[::1] codes, double[::1] priced, double[::1] prices) noexcept nogil
cdef double _price_of(double code, double[::1] priced, double[::1] prices) noexcept nogil
@cython.locals(window="double[::1]", on_grid=bint)
cdef price_footprints(double[::1] costs, Box box, double[::1] cell_costs, int width, int height)
cdef void _spread_maximum(double[::1] values, int step, int count) noexcept nogil
