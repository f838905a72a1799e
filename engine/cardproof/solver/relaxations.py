"""The games that the chosen methods allow for one position, and the search of each to its end."""

from collections.abc import Generator, Set
from dataclasses import dataclass
from functools import cache
from typing import Final, NamedTuple

from cardproof.canfield.transition import PACK_SIZE, STOCK_SIZE
from cardproof.certificate.reductions import Reduction, applicable
from cardproof.solver.encoding import Encoding, reductions_in
from cardproof.solver.kernel.games import KernelGame
from cardproof.solver.kernel.table import Table
from cardproof.solver.limits import Allowance
from cardproof.solver.searches import OnLine, exhaust

_CARDS_PER_RUNG: Final = 4


class Rung(NamedTuple):
    """How far a game is relaxed."""

    dealt: int
    """The talon's cards that are dealt by the rules. The others are at hand."""
    stops_at_empty_reserve: bool = False


TOP_RUNG: Final = Rung(STOCK_SIZE)


@dataclass(frozen=True, slots=True)
class Refutation:
    """A game in which no position reaches the goal, and all its positions."""

    game: KernelGame
    table: Table

    @property
    def reductions(self) -> frozenset[Reduction]:
        return reductions_in(self.game, uses_reach=self.table.uses_reach)


@cache
def _rungs(talon: int, stops: tuple[bool, ...]) -> tuple[Rung, ...]:
    return tuple(Rung(dealt, stop) for stop in stops for dealt in range(0, talon, _CARDS_PER_RUNG))


class Relaxations:
    def __init__(self, encoding: Encoding, allowance: Allowance, methods: Set[str]) -> None:
        self._encoding, self._allowance, self._methods = encoding, allowance, methods
        self._applicable: dict[int, frozenset[Reduction]] = {}

    def uses(self, reduction: Reduction, goal: int = PACK_SIZE) -> bool:
        if goal not in self._applicable:
            self._applicable[goal] = applicable(self._encoding.state.rules, goal - 1)
        return reduction in self._methods and reduction in self._applicable[goal]

    def lower_rungs(self, goal: int) -> tuple[Rung, ...]:
        """The rungs with cards at hand. Each run of them grows stricter."""
        if not self.uses(Reduction.AT_HAND, goal):
            return ()
        stops = (True, False) if self.uses(Reduction.EMPTY_RESERVE, goal) else (False,)
        return _rungs(len(self._encoding.talon), stops)

    def game(
        self,
        kind: type[KernelGame],
        rung: Rung = TOP_RUNG,
        *,
        goal: int = PACK_SIZE,
        digs: bool = True,
    ) -> KernelGame:
        return self._encoding.game(
            kind,
            dealt=rung.dealt,
            goal=goal,
            stops_at_empty_reserve=rung.stops_at_empty_reserve,
            plays_safe=Reduction.SAFE_MOVES in self._methods,
            digs=digs and Reduction.DIGGING in self._methods,
        )

    def refute(
        self, game: KernelGame, on_line: OnLine | None = None
    ) -> Generator[None, None, Refutation | None]:
        """Pauses after each slice of work, and returns None as soon as the goal is reached."""
        uses_reach = self.uses(Reduction.REACH, game.goal)
        table = yield from exhaust(
            game, self._encoding, self._allowance, on_line, uses_reach=uses_reach
        )
        return None if table is None else Refutation(game, table)
