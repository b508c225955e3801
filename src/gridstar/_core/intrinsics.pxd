cimport cython
from libc.math cimport sqrt as square_root
from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

cdef extern from *:
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    static __inline int gridstar_trailing_zeros(unsigned long long word) {
        unsigned long index;
        if (_BitScanForward(&index, (unsigned long)word)) return (int)index;
        _BitScanForward(&index, (unsigned long)(word >> 32));
        return (int)index + 32;
    }
    #define gridstar_prefetch_past(item, distance) ((void)0)
    #else
    #define gridstar_prefetch_past(item, distance) __builtin_prefetch((void *)((uintptr_t)&(item) + (distance)))
    #define gridstar_trailing_zeros(word) __builtin_ctzll(word)
    #endif
    #define gridstar_prefetch(item) gridstar_prefetch_past(item, 0)
    #define gridstar_truncated(number) ((int64_t)(number))
    #define gridstar_narrowed(number) ((int)(number))
    #define gridstar_as_index(number) ((Py_ssize_t)(number))
    """
    const uint64_t BIT "((uint64_t)1)"
    const int64_t ENDLESS "INT64_MAX"
    const double INF "HUGE_VAL"
    int trailing_zeros "gridstar_trailing_zeros" (uint64_t word) noexcept nogil
    int64_t truncated "gridstar_truncated" (double number) noexcept nogil
    int narrowed "gridstar_narrowed" (int64_t number) noexcept nogil
    Py_ssize_t as_index "gridstar_as_index" (int64_t number) noexcept nogil
    void prefetch "gridstar_prefetch" (...) noexcept nogil
    void prefetch_past "gridstar_prefetch_past" (...) noexcept nogil
    void untrack "PyObject_GC_UnTrack" (object cell) noexcept
