"""Makes and grows the exact tables, within the allowance."""

from typing import Final

from cardproof.solver.kernel.games import KernelGame
from cardproof.solver.kernel.packing import SLOT_WORDS
from cardproof.solver.kernel.table import Table
from cardproof.solver.limits import Allowance, OutOfMemory

_SLOT_BYTES: Final = 8 * SLOT_WORDS
_FIRST_BYTES: Final = 1 << 16
_FAST_GROWTH: Final = 4
_LEAST_GROWTH: Final = 1.25
_FAST_BELOW_BYTES: Final = 1 << 24
_MOST_SLOTS: Final = 2**32 - 1
_SLOTS_PER_COPY: Final = 1 << 16


def new_table(game: KernelGame, allowance: Allowance, *, uses_reach: bool) -> Table:
    return Table(allowance.take(_FIRST_BYTES).cast("Q"), game.draw, game.redeals, uses_reach)


def grown(old: Table, game: KernelGame, allowance: Allowance) -> Table:
    """A larger table with the same positions. The old one's memory is given back."""
    wanted = old.nbytes * (_FAST_GROWTH if old.nbytes < _FAST_BELOW_BYTES else 2)
    slots = min(wanted // _SLOT_BYTES, allowance.bytes_left // _SLOT_BYTES, _MOST_SLOTS)
    if slots < _LEAST_GROWTH * old.slots:
        raise OutOfMemory
    words = allowance.take(slots * _SLOT_BYTES).cast("Q")
    table = Table(words, game.draw, game.redeals, old.uses_reach)
    try:
        for start in range(0, old.slots, _SLOTS_PER_COPY):
            allowance.check_time()
            table.copy_from(old, start, min(start + _SLOTS_PER_COPY, old.slots))
    except BaseException:
        allowance.give_back(table)
        raise
    allowance.give_back(old)
    return table
