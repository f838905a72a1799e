"""Values and machine operations. Compiled code uses their twins in intrinsics.pxd."""

from typing import TypeAlias

Word: TypeAlias = int
"""A set of the numbers from 0 to 63."""
Row: TypeAlias = tuple[int, ...]
"""Sixteen small numbers, as a value. Any other index stands for index 0."""


def first(count: int) -> Word:
    """The numbers less than `count`."""
    return (1 << min(max(count, 0), 64)) - 1


def has(members: Word, member: int) -> bool:
    return member >= 0 and members >> member & 1 == 1


def size(members: Word) -> int:
    return members.bit_count()


def lowest(members: Word) -> Word:
    """The least member as a set of one, or the empty set."""
    return members & -members


def total(one: Word, other: Word) -> Word:
    """The sum of two words, as binary numbers."""
    return (one + other) % 2**64


def row_of(number: int) -> Row:
    return (number,) * 16


def entry(row: Row, index: int) -> int:
    return row[index if 0 <= index < 16 else 0]


def with_entry(row: Row, index: int, number: int) -> Row:
    index = index if 0 <= index < 16 else 0
    return (*row[:index], number, *row[index + 1 :])


# Proved code may not call the rest.


def only(member: int) -> Word:
    return 1 << member


def least(members: Word) -> int:
    """The least member of a set that is not empty."""
    return lowest(members).bit_length() - 1


def scramble(word: Word, factor: Word) -> Word:
    return (word ^ word >> 32) * factor % 2**64


def warm(words: memoryview, index: int) -> None:
    """Start to fetch a word into the cache. Python cannot, and no result depends on it."""
