# The C twins of packing.py.
ctypedef unsigned long long u64
ctypedef long long i64

cdef enum:
    VALUES = 10
    CELLS = 100
    TRIPLES = 220
    LANES = 17
    MARGIN = 4
    SPAN = 26
    STANDS = 0
    DRAWS = 3
    BY_PLAYER = 0
    BY_UPCARD = 1
    BY_LEAD = 2
    GROUPS = 6

cdef extern from *:
    """
    #if defined(__GNUC__)
    static inline void cardproof_warm_row(const double *row) {
        __builtin_prefetch(row - 1), __builtin_prefetch(row - 9), __builtin_prefetch(row - 17);
    }
    #define cardproof_warm_below(view, at) cardproof_warm_row((double *)(view).data + (at))
    #else
    #define cardproof_warm_below(view, at) ((void)0)
    #endif
    """
    void warm_below "cardproof_warm_below"(double[::1] rows, i64 at) noexcept nogil
