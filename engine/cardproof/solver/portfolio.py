"""Shares one allowance among the exact search, relaxed games and hunts.

The searches take turns by states, not by the clock, so the same input gives the same answer and
line unless a limit cuts it short.
"""

from collections.abc import Generator, Iterator, Set
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import count

from cardproof.canfield.state import State
from cardproof.canfield.transition import PACK_SIZE
from cardproof.solver.encoding import Encoding, Line
from cardproof.solver.kernel.games import LayoutGame, Game, TwinGame
from cardproof.solver.kernel.table import Table
from cardproof.solver.limits import Allowance, OutOfMemory, OutOfTime
from cardproof.solver.searches import Style, exhaust, hunt

Lane = Generator[None, None, None]

STYLES = [
    Style((10, -40, 30, 0, 0), merging=1, novelty=30),
    Style((10, -40, 30, -5, -40), merging=1, novelty=100),
    Style((60, -50, 35, 0, -5, -15, 18, -22, -7), is_beam=True, novelty=100, repeat=35),
]


@dataclass(frozen=True, slots=True)
class Refutation:
    """A game in which no position reaches the goal, and all its positions."""

    game: Game
    table: Table


class Portfolio:
    def __init__(self, state: State, allowance: Allowance, methods: Set[str]) -> None:
        self.encoding = Encoding(state)
        self.cards = state.foundation_cards
        self.line: Line = ()
        self.ceiling = PACK_SIZE
        """No line puts more cards than this on the foundations."""
        self.refutation: Refutation | None = None
        self.method = "no search needed"
        self._allowance, self._methods, self._rules = allowance, methods, state.rules
        rules = state.rules
        twins_are_exact = (
            rules.groups == "any" and rules.tableau_to_space and not rules.build_on_base
        )
        self._real = TwinGame if twins_are_exact and "twins" in methods else LayoutGame
        self._goal = PACK_SIZE
        self._seeks_best = False

    def run(self, *, best: bool) -> None:
        """Search until the position is decided and, with `best`, its payout too."""
        lanes = {self._exact(): 2}
        try:
            self._take_turns(lanes | self._side_lanes())
            if best and self.ceiling < PACK_SIZE:
                self._seeks_best = True
                self._take_turns(lanes | self._side_lanes())
        except OutOfTime:
            self._gave_up("time")
        else:
            self._gave_up("memory")

    @property
    def _target(self) -> int:
        """The foundation cards that the searches are trying to reach or to rule out."""
        return self.cards + 1 if self._seeks_best else PACK_SIZE

    @property
    def _is_settled(self) -> bool:
        return self.cards == self.ceiling or self.ceiling < self._target

    def _gave_up(self, limit: str) -> None:
        if self.cards < self.ceiling == PACK_SIZE:
            self.method = f"{limit} limit"

    def _take_turns(self, lanes: dict[Lane, int]) -> None:
        """Give each lane its share of slices in turn, until one settles the question or all end."""
        while lanes:
            for lane, share in list(lanes.items()):
                try:
                    for _ in range(share):
                        if self._is_settled:
                            return
                        next(lane)
                        self._allowance.check_time()
                except (StopIteration, OutOfMemory):
                    del lanes[lane]

    def _side_lanes(self) -> dict[Lane, int]:
        lanes = {}
        if {"twins", "at-hand"} <= self._methods:
            lanes[self._ladder()] = 2
        if "twins" in self._methods and self._real is LayoutGame:
            lanes[self._relaxed(34)] = 1
        lanes[self._hunts()] = 2
        return lanes

    def _game(self, kind: type[Game], **options: int) -> Game:
        return self.encoding.game(kind, plays_safe="safe-moves" in self._methods, **options)

    def _found(self, method: str, cards: int, line: Line) -> None:
        if cards > self.cards:
            self.cards, self.line = cards, line
            if cards == PACK_SIZE:
                self.method = method

    def _ruled_out(self, method: str, cards: int, game: Game, table: Table) -> None:
        if self.ceiling == PACK_SIZE:
            self.method, self.refutation = method, Refutation(game, table)
        self.ceiling = min(self.ceiling, cards - 1)

    def _exact(self) -> Lane:
        game = self._game(self._real)
        on_line = partial(self._found, "exact search")
        table = yield from exhaust(
            game, self.encoding, self._allowance, on_line, uses_reach="reach" in self._methods
        )
        if table is not None:
            self._ruled_out("exact search", self.cards + 1, game, table)

    def _relaxed(self, dealt: int) -> Lane:
        goal = self._target
        stops = (
            goal == PACK_SIZE
            and dealt < 34
            and self._rules.passes is None
            and "empty-reserve" in self._methods
        )
        game = self._game(TwinGame, dealt=dealt, goal=goal, stops_at_empty_reserve=stops)
        table = yield from exhaust(
            game, self.encoding, self._allowance, uses_reach="reach" in self._methods
        )
        if table is not None:
            self._ruled_out(f"twin game, {dealt} cards dealt", goal, game, table)

    def _ladder(self) -> Lane:
        for dealt in range(0, len(self.encoding.talon), 3):
            yield from self._relaxed(dealt)
            if self._is_settled:
                return

    def _hunts(self) -> Lane:
        game = self._game(self._real)
        for turn in count():
            for style in STYLES:
                on_line = partial(self._found, "beam" if style.is_beam else "novelty")
                yield from hunt(
                    game,
                    self.encoding,
                    self._allowance,
                    on_line,
                    style=style,
                    states=2000 * 3**turn,
                    salt=turn,
                )
