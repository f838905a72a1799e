"""The games that the chosen methods allow for one position, and the search of each to its end."""

from collections.abc import Generator, Iterable, Iterator, Set
from dataclasses import dataclass
from typing import Final, NamedTuple

from cardproof.canfield.transition import PACK_SIZE
from cardproof.certificate.reductions import Reduction, applicable
from cardproof.solver.encoding import Encoding, reductions_in
from cardproof.solver.kernel.depth_first import DepthFirst
from cardproof.solver.kernel.games import KernelGame, TwinGame
from cardproof.solver.kernel.lookahead import Lookahead
from cardproof.solver.kernel.packing import MOST_TALON
from cardproof.solver.levels import Levels
from cardproof.solver.limits import Allowance
from cardproof.solver.searches import OnLine, exhaust

_CARDS_PER_RUNG: Final = 4


class Rung(NamedTuple):
    """A game, and how far it is relaxed."""

    kind: type[KernelGame]
    dealt: int = MOST_TALON
    """The talon's cards that are dealt by the rules. The others are at hand."""
    stops_at_empty_reserve: bool = False


@dataclass(frozen=True, slots=True)
class Refutation:
    """A finished search of a game in which no position reaches the goal."""

    search: DepthFirst

    @property
    def sets(self) -> list[DepthFirst | Lookahead]:
        """The search, and then each level that it asked. Each has a game and a table."""
        sets: list[DepthFirst | Lookahead] = [self.search]
        level = self.search.lookahead
        while level is not None:
            sets.append(level)
            level = level.coarser
        return sets

    @property
    def reductions(self) -> list[frozenset[Reduction]]:
        """What each of those relies on."""
        *asking, last = self.sets
        return [
            reductions_in(one.game, uses_reach=one.table.uses_reach, looks_ahead=one is not last)
            for one in (*asking, last)
        ]

    @property
    def nbytes(self) -> int:
        return sum(one.table.nbytes for one in self.sets)

    @property
    def bounds_payout(self) -> bool:
        """Whether it met every position, and not only those that might win."""
        game = self.search.game
        return self.search.lookahead is None and game.digger is None and not game.finds_knots


class Relaxations:
    def __init__(self, encoding: Encoding, allowance: Allowance, methods: Set[str]) -> None:
        self._encoding, self._allowance, self._methods = encoding, allowance, methods
        self._applicable = applicable(encoding.state.rules)

    def game(self, rung: Rung, *, goal: int = PACK_SIZE, prunes: bool = True) -> KernelGame:
        """With `prunes`, it may drop positions that cannot win but might pay."""
        methods = self._methods
        return self._encoding.game(
            rung.kind,
            dealt=rung.dealt,
            goal=goal,
            plays_safe=Reduction.SAFE_MOVES in methods,
            widens_safe=Reduction.WIDER_SAFE_MOVES in methods,
            stops_at_empty_reserve=rung.stops_at_empty_reserve
            and Reduction.EMPTY_RESERVE in methods,
            digs=prunes and Reduction.DIGGING in methods,
            finds_knots=prunes and Reduction.KNOTS in methods,
        )

    def ladder(self, kind: type[KernelGame], goal: int) -> Iterator[Rung]:
        """Ever stricter games. Against a win, a first run asks only to empty the reserve."""
        sizes = range(0, len(self._encoding.talon), _CARDS_PER_RUNG)
        may_stop = goal == PACK_SIZE and self._uses(Reduction.EMPTY_RESERVE)
        runs = (True, False) if may_stop else (False,)
        rungs = [Rung(kind, dealt, stops) for stops in runs for dealt in sizes]
        return filter(self._allows, [*rungs, Rung(kind)])

    def levels(self, rungs: Iterable[Rung]) -> Levels:
        """For looking ahead into those of the games that are allowed, given from the coarsest."""
        wanted = filter(self._allows, rungs) if self._uses(Reduction.LOOKAHEAD) else ()
        return Levels(map(self.game, wanted), self._allowance, self._uses(Reduction.REACH))

    def refute(
        self, game: KernelGame, on_line: OnLine | None = None, levels: Levels | None = None
    ) -> Generator[None, None, Refutation | None]:
        """Pauses after each slice of work, and returns None as soon as the goal is reached."""
        uses_reach = self._uses(Reduction.REACH)
        search = yield from exhaust(
            game, self._encoding, self._allowance, on_line, uses_reach=uses_reach, levels=levels
        )
        return None if search is None else Refutation(search)

    def _allows(self, rung: Rung) -> bool:
        if rung.kind is TwinGame and not self._uses(Reduction.TWINS):
            return False
        has_free_cards = rung.dealt < len(self._encoding.talon)
        return rung.dealt == MOST_TALON or (has_free_cards and self._uses(Reduction.AT_HAND))

    def _uses(self, reduction: Reduction) -> bool:
        return reduction in self._methods and reduction in self._applicable
