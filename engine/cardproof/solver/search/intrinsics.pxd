# The C twins of intrinsics.py.
ctypedef unsigned long long u64
ctypedef long long i64

cdef extern from *:
    """
    static inline long long cardproof_count(unsigned long long x) {
    #if defined(__GNUC__) && defined(__x86_64__)
        /* Asked at run time, so that a wheel does not assume the CPU that built it. */
        if (__builtin_expect(__builtin_cpu_supports("popcnt"), 1)) {
            __asm__ volatile("popcnt %0, %0" : "+r"(x) : : "cc");
            return (long long)x;
        }
    #endif
        x -= (x >> 1) & 0x5555555555555555ULL;
        x = (x & 0x3333333333333333ULL) + ((x >> 2) & 0x3333333333333333ULL);
        return (long long)((((x + (x >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL) >> 56);
    }
    #if defined(__GNUC__)
    #define cardproof_lowest(x) ((long long)__builtin_ctzll(x))
    #define cardproof_prefetch(array, index) __builtin_prefetch((array) + (index))
    #else
    #define cardproof_lowest(x) cardproof_count(~(x) & ((x) - 1))
    #define cardproof_prefetch(array, index) ((void)0)
    #endif
    #define cardproof_bit(n) (1ULL << (n))
    #define cardproof_word(n) ((unsigned long long)(n))
    #define cardproof_signed(n) ((long long)(n))
    static inline unsigned long long cardproof_mix(unsigned long long a, unsigned long long b) {
        a = (a ^ (a >> 29)) * 0x9E3779B97F4A7C15ULL + b;
        return (a ^ (a >> 32)) * 0xD6E8FEB86659FD93ULL;
    }
    #define cardproof_prefetch_word(view, index) cardproof_prefetch((unsigned long long *)(view).data, index)
    """
    i64 count "cardproof_count"(u64 bits) noexcept nogil
    i64 lowest "cardproof_lowest"(u64 bits) noexcept nogil
    u64 bit "cardproof_bit"(i64 index) noexcept nogil
    u64 word "cardproof_word"(u64 number) noexcept nogil
    i64 number "cardproof_signed"(u64 bits) noexcept nogil
    u64 mix "cardproof_mix"(u64 first, u64 second) noexcept nogil
    void prefetch "cardproof_prefetch_word"(u64[::1] words, i64 index) noexcept nogil
