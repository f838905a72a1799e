"""A loss in the suits games. It is one set, with a table for each kind of record."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Final

from cardproof.certificate.claims import Level
from cardproof.certificate.records import NAMED_FOR, Kind
from cardproof.certificate.reductions import ALWAYS_NAMED, Games
from cardproof.solver.evidence import ClosedSet, Refutation
from cardproof.solver.limits import Allowance, OutOfMemory
from cardproof.solver.search.game import Table
from cardproof.solver.search.tables import grown, new_table
from cardproof.solver.suits.games import CountedGame
from cardproof.solver.suits.packing import DIGGING_STATES

_SLOTS_PER_BATCH: Final = 1 << 14
_PARTS: Final = (8, 64, 512)


class SuitsRefutation(Refutation):
    games = Games.SUITS

    def closed_sets(self, spare_bytes: int) -> list[ClosedSet]:
        counts, tables = dict[Kind, int](), list[Iterable[Table]]()
        for search in self.searches:
            game, table = search.game, search.table
            counts[game.kind() if isinstance(game, CountedGame) else Kind.EXACT] = table.used
            tables.append([table])
            if isinstance(game, CountedGame) and game.digger is not None:
                counts[Kind.BURIED], buried = _buried(game, table, spare_bytes)
                tables.append(buried)
        named = (NAMED_FOR[kind] for kind, count in counts.items() if count)
        level = Level(ALWAYS_NAMED[Games.SUITS].union(named), None, sum(counts.values()))
        return [ClosedSet(level, chain(*tables))]


def _buried(game: CountedGame, lost: Table, spare_bytes: int) -> tuple[int, Iterable[Table]]:
    """The states that digging went through, and their number. Only a certificate needs them.

    If they do not fit, they are listed in parts: once to count them, and again to be written.
    """
    with suppress(OutOfMemory):
        whole = _dug_again(game, lost, spare_bytes, 1, 0)
        return whole.used, [whole]
    for parts in _PARTS:
        # The writer still holds one part while the next is made.
        dig = partial(_dug_again, game, lost, spare_bytes // 2, parts)
        with suppress(OutOfMemory):
            return sum(dig(part).used for part in range(parts)), map(dig, range(parts))
    raise OutOfMemory


def _dug_again(game: CountedGame, lost: Table, most_bytes: int, parts: int, part: int) -> Table:
    allowance = Allowance(float("inf"), max(most_bytes, 1) / 2**20, None)
    kind = partial(game.table_for, Kind.BURIED)
    failures, slot = new_table(kind, allowance), 0
    while slot < lost.slots:
        while failures.room < DIGGING_STATES:
            failures = grown(failures, kind, allowance)
        stop = min(slot + _SLOTS_PER_BATCH, lost.slots)
        slot = game.list_failures(lost, failures, slot, stop, part, parts)
    return failures
