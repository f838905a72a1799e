"""Shares one allowance among the exact search, relaxed games and hunts.

The searches take turns by states, not by the clock, so the same input gives the same answer and
line unless a limit cuts it short.
"""

from collections.abc import Generator, Set
from dataclasses import dataclass
from functools import partial

from cardproof.canfield.state import State
from cardproof.canfield.transition import PACK_SIZE, STOCK_SIZE
from cardproof.solver.encoding import Encoding, Line
from cardproof.solver.kernel.games import Game, LayoutGame, TwinGame
from cardproof.solver.kernel.style import Style
from cardproof.solver.kernel.table import Table
from cardproof.solver.limits import Allowance, OutOfMemory, OutOfTime
from cardproof.solver.plans import PAYOUT_STYLES, plan_for, twins_are_exact
from cardproof.solver.searches import HUNT_BYTES_PER_STATE, OnLine, exhaust, hunt

Lane = Generator[None, None, None]
"""A series of searches, which pauses after each slice of work."""

_CARDS_PER_RUNG = 4
_FIRST_HUNT_STATES = 2000
_HUNT_ROUNDS = 40
_HARD_DEAL_STATES = 400_000


@dataclass(frozen=True, slots=True)
class Refutation:
    """A game in which no position is won, and all its positions."""

    game: Game
    table: Table


class Portfolio:
    """Closes the gap between `cards`, which `line` reaches, and `ceiling`, which no line passes."""

    def __init__(self, state: State, allowance: Allowance, methods: Set[str]) -> None:
        self.encoding = Encoding(state)
        self.cards, self.ceiling = state.foundation_cards, PACK_SIZE
        self.line: Line = ()
        self.refutation: Refutation | None = None
        self.method = "no search needed"
        self._allowance, self._methods, self._plan = allowance, methods, plan_for(state.rules)
        self._single_pass = state.rules.passes == 1
        is_exact = twins_are_exact(state.rules) and "twins" in methods
        self._real: type[Game] = TwinGame if is_exact else LayoutGame
        self._most_hunt_states = allowance.bytes_left // (3 * HUNT_BYTES_PER_STATE)
        self._seeks_payout = False

    def run(self, *, best: bool) -> None:
        """Search until the position is decided and, with `best`, its payout too."""
        limit = "memory"
        try:
            self._take_turns()
            if best and self.ceiling < PACK_SIZE:
                self._seeks_payout = True
                self._take_turns()
        except OutOfTime:
            limit = "time"
        if self.cards < self.ceiling == PACK_SIZE:
            self.method = f"{limit} limit"

    @property
    def _goal(self) -> int:
        """The foundation cards that the searches are trying to reach or to rule out."""
        return self.cards + 1 if self._seeks_payout else PACK_SIZE

    @property
    def _is_settled(self) -> bool:
        return self.cards == self.ceiling or self.ceiling < self._goal

    def _take_turns(self) -> None:
        """Give each lane its share of slices in turn, until one settles the question or all end."""
        plan, exact = self._plan, self._exact()
        lanes = {
            exact: plan.exact,
            self._ladder(TwinGame): plan.twin_ladder,
            self._hunts(PAYOUT_STYLES if self._seeks_payout else plan.styles): plan.hunts,
            self._ladder(LayoutGame): plan.layout_ladder,
        }
        try:
            while any(lanes.values()):
                if lanes[exact] and self._allowance.states > _HARD_DEAL_STATES:
                    lanes[exact] = plan.late_exact
                for lane, share in lanes.items():
                    try:
                        for _ in range(share):
                            if self._is_settled:
                                return
                            next(lane)
                            self._allowance.check_time()
                    except (StopIteration, OutOfMemory):
                        lanes[lane] = 0
        finally:
            for lane in lanes:
                lane.close()

    def _exact(self) -> Lane:
        game = self._game(self._real)
        table = yield from self._exhaust(game, partial(self._found, "exact search"))
        if table is not None:
            # Digging drops positions that cannot win, though they may pay more.
            self._bound(
                self.cards if game.digger is None else PACK_SIZE - 1, "exact search", game, table
            )

    def _ladder(self, kind: type[Game]) -> Lane:
        """Relaxed games, each stricter than the last. A higher goal starts the climb again."""
        if kind is TwinGame and "twins" not in self._methods:
            return
        goal = 0
        while goal != self._goal:
            goal = self._goal
            for dealt, stops in self._rungs(kind):
                game = self._game(kind, dealt=dealt, goal=goal, stops=stops)
                table = yield from self._exhaust(game, None)
                if table is not None:
                    self._bound(goal - 1, _game_name(game), game, table)
                    return
                if goal != self._goal:
                    break

    def _rungs(self, kind: type[Game]) -> list[tuple[int, bool]]:
        """For each relaxed game: the cards that it deals, and whether an empty reserve wins it."""
        levels = list(range(0, len(self.encoding.talon), _CARDS_PER_RUNG))
        # In a single pass, digging refutes far more than any game with cards at hand.
        if "at-hand" not in self._methods or (self._single_pass and self._digs):
            levels = []
        rungs = [(dealt, False) for dealt in levels]
        if "empty-reserve" in self._methods and not (self._seeks_payout or self._single_pass):
            rungs = [(dealt, True) for dealt in levels] + rungs
        return rungs if kind is self._real else [*rungs, (STOCK_SIZE, False)]

    def _hunts(self, styles: tuple[Style, ...]) -> Lane:
        """The styles in turn, each with three times the states of its last turn."""
        if "lookahead" not in self._methods:
            styles = tuple(style._replace(lookahead=()) for style in styles)
        budgets = {
            style: _FIRST_HUNT_STATES for style in styles if _hunt_name(style) in self._methods
        }
        game = self._game(self._real)
        for turn in range(_HUNT_ROUNDS):
            for style, states in list(budgets.items()):
                on_line = partial(self._found, f"{_hunt_name(style)} hunt")
                used = yield from hunt(
                    game,
                    self.encoding,
                    self._allowance,
                    on_line,
                    style=style,
                    states=states,
                    salt=turn,
                )
                yield
                if 5 * used >= states:
                    budgets[style] = max(min(3 * states, self._most_hunt_states), states)
                elif style.variants <= 1:
                    del budgets[style]  # it ran out of positions, and would again

    @property
    def _digs(self) -> bool:
        return "digging" in self._methods and not self._seeks_payout

    def _game(
        self,
        kind: type[Game],
        *,
        dealt: int = STOCK_SIZE,
        goal: int = PACK_SIZE,
        stops: bool = False,
    ) -> Game:
        return self.encoding.game(
            kind,
            dealt=dealt,
            goal=goal,
            stops_at_empty_reserve=stops,
            plays_safe="safe-moves" in self._methods,
            digs=self._digs,
        )

    def _exhaust(self, game: Game, on_line: OnLine | None) -> Generator[None, None, Table | None]:
        return exhaust(
            game, self.encoding, self._allowance, on_line, uses_reach="reach" in self._methods
        )

    def _found(self, method: str, cards: int, line: Line) -> None:
        if cards > self.cards:
            self.cards, self.line = cards, line
            if cards == PACK_SIZE:
                self.method = method

    def _bound(self, ceiling: int, method: str, game: Game, table: Table) -> None:
        if self.refutation is None:
            self.method, self.refutation = method, Refutation(game, table)
            self._allowance.bytes_left -= table.nbytes  # it outlives its search
        self.ceiling = min(self.ceiling, ceiling)


def _hunt_name(style: Style) -> str:
    return "beam" if style.is_beam else "novelty"


def _game_name(game: Game) -> str:
    name = "twin game" if game.forgets_layout else "layout game"
    return f"{name}, {game.free.bit_count()} cards at hand" if game.free else name
