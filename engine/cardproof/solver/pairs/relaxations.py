"""The games that the chosen methods allow for one position."""

from collections.abc import Iterable, Iterator, Set
from functools import cache
from typing import Final, NamedTuple, cast

from cardproof.canfield.rules import Rules
from cardproof.canfield.transition import PACK_SIZE
from cardproof.certificate.claims import Level
from cardproof.certificate.reductions import Games, Reduction, applicable
from cardproof.solver.evidence import ClosedSet, Refutation
from cardproof.solver.limits import Allowance
from cardproof.solver.pairs.encoding import Encoding
from cardproof.solver.pairs.games import PairsGame, TwinGame
from cardproof.solver.pairs.packing import MOST_TALON
from cardproof.solver.search.depth_first import DepthFirst
from cardproof.solver.search.levels import Foresight, Levels
from cardproof.solver.search.runs import with_fewer_positions

_CARDS_PER_RUNG: Final = 4
_FORESIGHT: Final = Foresight(after_slices=1, patience=5000, hopes_bytes=1 << 16)


class Rung(NamedTuple):
    """A game, and how far it is relaxed."""

    kind: type[PairsGame]
    dealt: int = MOST_TALON
    """The talon's cards that are dealt by the rules. The others are at hand."""
    stops_at_empty_reserve: bool = False
    least_reserve: int = -1
    """As a level, it is asked only where it is likely to refute: with so many in the reserve."""


class PairsRefutation(Refutation):
    games = Games.PAIRS

    def closed_sets(self, spare_bytes: int) -> list[ClosedSet]:
        sets, (first, *levels) = [], self.searches
        searches = with_fewer_positions(cast(DepthFirst, first)), *levels
        for search in searches:
            game = cast(PairsGame, search.game)
            reductions = game.reductions.union([Reduction.LOOKAHEAD] * (search is not searches[-1]))
            dealt = game.fineness if game.free else None
            level = Level(reductions, dealt, search.table.count_records())
            sets.append(ClosedSet(level, [search.table]))
        return sets


@cache
def _allowed(rules: Rules, methods: frozenset[str]) -> tuple[frozenset[str], frozenset[str]]:
    """The reductions, and those for a game that does not stop at an empty reserve."""
    allowed = methods.intersection(applicable(rules, Games.PAIRS))
    return allowed, allowed - {Reduction.EMPTY_RESERVE}


class Relaxations:
    def __init__(self, encoding: Encoding, allowance: Allowance, methods: Set[str]) -> None:
        self._encoding, self._allowance = encoding, allowance
        self._allowed, self._not_stopping = _allowed(encoding.state.rules, frozenset(methods))

    def game(self, rung: Rung, *, goal: int = PACK_SIZE, for_payout: bool = False) -> PairsGame:
        wanted = self._allowed if rung.stops_at_empty_reserve else self._not_stopping
        game = self._encoding.game(
            rung.kind, wanted, dealt=rung.dealt, goal=goal, for_payout=for_payout
        )
        game.least_reserve = rung.least_reserve
        return game

    def ladder(self, kind: type[PairsGame], goal: int) -> Iterator[Rung]:
        """Ever stricter games. Against a win, a first run asks only to empty the reserve."""
        sizes = range(0, len(self._encoding.talon), _CARDS_PER_RUNG)
        may_stop = goal == PACK_SIZE and Reduction.EMPTY_RESERVE in self._allowed
        runs = (True, False) if may_stop else (False,)
        rungs = [Rung(kind, dealt, stops) for stops in runs for dealt in sizes]
        return filter(self._allows, [*rungs, Rung(kind)])

    def levels(self, rungs: Iterable[Rung]) -> Levels:
        """For looking ahead into those of the games that are allowed, given from the coarsest."""
        wanted = filter(self._allows, rungs) if Reduction.LOOKAHEAD in self._allowed else ()
        return Levels(map(self.game, wanted), _FORESIGHT, self._allowance)

    def _allows(self, rung: Rung) -> bool:
        if rung.kind is TwinGame and Reduction.TWINS not in self._allowed:
            return False
        has_free_cards = rung.dealt < len(self._encoding.talon)
        return rung.dealt == MOST_TALON or (has_free_cards and Reduction.AT_HAND in self._allowed)
