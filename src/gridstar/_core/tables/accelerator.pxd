cdef class Accelerator:
    cdef touch(self, Box box)
    cdef touch_node(self, int node)
    cdef speed_up(self, object search, int start)
