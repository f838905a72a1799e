"""A loss in the suits games. It is one set, with a table for each kind of record."""

from functools import partial
from typing import Final

from cardproof.certificate.records import NAMED_FOR, Kind
from cardproof.certificate.reductions import ALWAYS_NAMED, Games
from cardproof.solver.evidence import ClosedSet, Refutation
from cardproof.solver.limits import Allowance
from cardproof.solver.search.game import Table
from cardproof.solver.search.tables import grown, new_table
from cardproof.solver.suits.games import CountedGame
from cardproof.solver.suits.packing import DIGGING_STATES

_SLOTS_PER_BATCH: Final = 1 << 14


class SuitsRefutation(Refutation):
    games = Games.SUITS

    def closed_sets(self) -> list[ClosedSet]:
        tables = {}
        for search in self.searches:
            game = search.game
            tables[Kind.COUNTED if isinstance(game, CountedGame) else Kind.EXACT] = search.table
            if isinstance(game, CountedGame) and game.digger is not None:
                tables[Kind.BURIED] = _buried(game, search.table)
        used = {kind: table for kind, table in tables.items() if table.used}
        reductions = ALWAYS_NAMED[Games.SUITS].union(NAMED_FOR[kind] for kind in used)
        return [ClosedSet(reductions, None, list(used.values()))]


def _buried(game: CountedGame, lost: Table) -> Table:
    """The states that digging went through. Only a certificate needs them, so it digs again."""
    unlimited = Allowance(float("inf"), float("inf"), None)
    kind = partial(game.table_for, Kind.BURIED)
    failures, slot = new_table(kind, unlimited), 0
    while slot < lost.slots:
        while failures.room < DIGGING_STATES:
            failures = grown(failures, kind, unlimited)
        slot = game.list_failures(lost, failures, slot, min(slot + _SLOTS_PER_BATCH, lost.slots))
    return failures
