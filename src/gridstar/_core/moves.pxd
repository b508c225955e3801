cpdef dict moves_from(Search search, int node)
cpdef bint is_step(Search search, int node, int ahead) noexcept
cpdef bint is_move(Search search, int node, int ahead) noexcept
