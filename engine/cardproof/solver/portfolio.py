"""Shares one allowance among the exact search, relaxed games and hunts.

The searches take turns by states, not by the clock, so the same input gives the same answer and
line unless a limit cuts it short.
"""

from collections.abc import Callable, Generator, Sequence, Set
from functools import partial

from cardproof.canfield.state import State
from cardproof.canfield.transition import PACK_SIZE
from cardproof.certificate.reductions import Reduction, twins_are_exact
from cardproof.solver.encoding import Encoding, Line
from cardproof.solver.kernel.games import KernelGame, LayoutGame, TwinGame
from cardproof.solver.kernel.style import Style
from cardproof.solver.limits import Allowance, OutOfMemory, OutOfTime
from cardproof.solver.plans import PAYOUT_STYLES, plan_for
from cardproof.solver.relaxations import TOP_RUNG, Refutation, Relaxations, Rung
from cardproof.solver.result import Verdict
from cardproof.solver.searches import HUNT_BYTES_PER_STATE, hunt, supports_lookahead

Lane = Generator[None, None, None]
"""A series of searches, which pauses after each slice of work."""

_EXACT = "exact search"
_FIRST_HUNT_STATES = 2000
_HUNT_ROUNDS = 40
_HARD_DEAL_STATES = 400_000


class Portfolio:
    """Closes the gap between `cards`, which `line` reaches, and `ceiling`, which no line passes."""

    def __init__(self, state: State, allowance: Allowance, methods: Set[str]) -> None:
        self.encoding = Encoding(state)
        self.cards, self.ceiling = state.foundation_cards, PACK_SIZE
        self.line: Line = ()
        self.refutation: Refutation | None = None
        """The evidence for `ceiling`."""
        self.relaxations = Relaxations(self.encoding, allowance, methods)
        self.method = "no search needed"
        self._allowance, self._methods, self._plan = allowance, methods, plan_for(state.rules)
        self._single_pass = state.rules.passes == 1
        self._seeks_payout = False
        is_exact = twins_are_exact(state.rules) and self.relaxations.uses(Reduction.TWINS)
        self._real: type[KernelGame] = TwinGame if is_exact else LayoutGame
        self._most_hunt_states = allowance.bytes_left // (3 * HUNT_BYTES_PER_STATE)

    def run(self, *, best: bool, before_payout: Callable[[Verdict], None] | None = None) -> None:
        """Search until the position is decided and, with `best`, its payout too."""
        limit = "memory"
        try:
            self._take_turns()
            if best and self.ceiling < PACK_SIZE:
                if before_payout is not None:
                    before_payout(self.verdict)
                self._seeks_payout = True
                self._take_turns()
        except OutOfTime:
            limit = "time"
        if self.cards < self.ceiling == PACK_SIZE:
            self.method = f"{limit} limit"

    @property
    def verdict(self) -> Verdict:
        if self.cards == PACK_SIZE:
            return Verdict.WINNABLE
        return Verdict.UNWINNABLE if self.ceiling < PACK_SIZE else Verdict.UNKNOWN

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
        game = self._real_game()
        if found := (yield from self.relaxations.refute(game, partial(self._found, _EXACT))):
            # Digging drops positions that cannot win, though they may pay more.
            self._bound(self.cards if game.digger is None else PACK_SIZE - 1, _EXACT, found)

    def _ladder(self, kind: type[KernelGame]) -> Lane:
        """Relaxed games, each stricter than the last. A higher goal starts the climb again."""
        if kind is TwinGame and not self.relaxations.uses(Reduction.TWINS, self._goal):
            return
        goal = 0
        while goal != self._goal:
            goal = self._goal
            for rung in self._rungs(kind):
                game = self.relaxations.game(kind, rung, goal=goal)
                if found := (yield from self.relaxations.refute(game)):
                    self._bound(goal - 1, _game_name(game), found)
                    return
                if goal != self._goal:
                    break

    def _rungs(self, kind: type[KernelGame]) -> Sequence[Rung]:
        rungs: Sequence[Rung] = self.relaxations.lower_rungs(self._goal)
        if self.relaxations.uses(Reduction.DIGGING, self._goal):
            rungs = []  # digging refutes far more than any game with cards at hand
        elif self._single_pass:
            rungs = [rung for rung in rungs if not rung.stops_at_empty_reserve]
        return rungs if kind is self._real else [*rungs, TOP_RUNG]

    def _hunts(self, styles: tuple[Style, ...]) -> Lane:
        """The styles in turn, each with three times the states of its last turn."""
        rules = self.encoding.state.rules
        if "lookahead" not in self._methods or not supports_lookahead(rules):
            styles = tuple(style._replace(lookahead=()) for style in styles)
        budgets = {
            style: _FIRST_HUNT_STATES for style in styles if _hunt_name(style) in self._methods
        }
        game = self._real_game()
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

    def _real_game(self) -> KernelGame:
        return self.relaxations.game(self._real, digs=not self._seeks_payout)

    def _found(self, method: str, cards: int, line: Line) -> None:
        if cards > self.cards:
            self.cards, self.line = cards, line
            if cards == PACK_SIZE:
                self.method = method

    def _bound(self, ceiling: int, method: str, refutation: Refutation) -> None:
        if self.refutation is None:
            self.method = method
        else:
            self._allowance.bytes_left += self.refutation.table.nbytes
        self._allowance.bytes_left -= refutation.table.nbytes  # it outlives its search
        self.ceiling, self.refutation = ceiling, refutation


def _hunt_name(style: Style) -> str:
    return "beam" if style.is_beam else "novelty"


def _game_name(game: KernelGame) -> str:
    name = "twin game" if game.forgets_layout else "layout game"
    return f"{name}, {game.free.bit_count()} cards at hand" if game.free else name
