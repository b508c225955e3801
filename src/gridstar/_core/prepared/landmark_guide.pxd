cdef class LandmarkGuide(Accelerator):
    cdef Landmarks landmarks
    cdef Steps old_steps
    cdef Links old_links
    cdef Graph graph
    cdef readonly Accelerator heir
    cdef bint leads

    cdef touch(self, Box box)
    cdef touch_node(self, int node)
    cdef bint _has_cheaper_move(self, int node) noexcept nogil
    cdef speed_up(self, object search, int start)
    cdef _guide(self, Searcher search, int start)
