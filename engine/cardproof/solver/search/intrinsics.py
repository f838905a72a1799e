"""Machine operations. Compiled code calls their C twins, in intrinsics.pxd."""

_WORD = 2**64 - 1


def count(bits: int) -> int:
    return bits.bit_count()


def lowest(bits: int) -> int:
    """The index of the lowest set bit."""
    return (bits & -bits).bit_length() - 1


def bit(index: int) -> int:
    return 1 << index


def word(number: int) -> int:
    """A number that is not negative, typed as a 64-bit set."""
    return number


def number(bits: int) -> int:
    """A small bit field, typed as a signed number."""
    return bits


def mix(first: int, second: int) -> int:
    """A hash of two words, best in its high bits."""
    first = ((first ^ first >> 29) * 0x9E3779B97F4A7C15 + second) & _WORD
    return (first ^ first >> 32) * 0xD6E8FEB86659FD93 & _WORD


def prefetch(words: memoryview, index: int) -> None:
    """A hint to the cache, which Python cannot give."""
