"""Sets of small numbers as 64-bit words. Compiled code calls the twins in intrinsics.pxd."""


def empty() -> int:
    return 0


def only(member: int) -> int:
    return 1 << member


def has(members: int, member: int) -> bool:
    return members >> member & 1 == 1


def size(members: int) -> int:
    return members.bit_count()


def least(members: int) -> int:
    """The smallest member of a set that is not empty."""
    return (members & -members).bit_length() - 1


def scramble(word: int, factor: int) -> int:
    return (word ^ word >> 32) * factor % 2**64


def warm(words: memoryview, index: int) -> None:
    """Start to fetch a word into the cache. Python cannot, and no result depends on it."""
