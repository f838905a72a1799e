"""Makes and grows the tables, within the allowance."""

from collections.abc import Callable
from typing import Final

from cardproof.solver.limits import Allowance, OutOfMemory
from cardproof.solver.search.game import Table

TableKind = Callable[[memoryview], Table]

_FIRST_BYTES: Final = 1 << 16
_FAST_GROWTH: Final = 4
_LEAST_GROWTH: Final = 1.25
_FAST_BELOW_BYTES: Final = 1 << 24
_MOST_BYTES: Final = 2**36 - 1  # a slot has at least 16, and its number at most 32 bits
_SLOTS_PER_COPY: Final = 1 << 16


def new_table(kind: TableKind, allowance: Allowance) -> Table:
    return kind(allowance.take(_FIRST_BYTES).cast("Q"))


def grown(old: Table, kind: TableKind, allowance: Allowance) -> Table:
    """A larger table with the same positions. The old one's memory is given back."""
    wanted = old.nbytes * (_FAST_GROWTH if old.nbytes < _FAST_BELOW_BYTES else 2)
    size = min(wanted, allowance.bytes_left, _MOST_BYTES) // 8 * 8
    if size < _LEAST_GROWTH * old.nbytes:
        raise OutOfMemory
    table = kind(allowance.take(size).cast("Q"))
    try:
        for start in range(0, old.slots, _SLOTS_PER_COPY):
            allowance.enforce_limits()
            table.copy_from(old, start, min(start + _SLOTS_PER_COPY, old.slots))
    except BaseException:
        allowance.give_back(table)
        raise
    allowance.give_back(old)
    return table
