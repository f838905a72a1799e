"""The searches of the pairs games: the exact search, ladders of relaxed games, and hunts."""

from collections.abc import Callable, Iterator, Set
from dataclasses import replace
from functools import partial
from typing import Final

from cardproof.canfield.moves import Move
from cardproof.canfield.state import State
from cardproof.certificate.claims import ANY_LOSS
from cardproof.certificate.reductions import Reduction, twins_are_exact
from cardproof.solver.limits import Allowance, Loan
from cardproof.solver.pairs.encoding import Encoding
from cardproof.solver.pairs.games import LayoutGame, PairsGame, TwinGame
from cardproof.solver.pairs.hunt import BYTES_PER_STATE, Hunt
from cardproof.solver.pairs.plans import Plan, payout_plan, plan_for
from cardproof.solver.pairs.relaxations import PairsRefutation, Relaxations, Rung
from cardproof.solver.pairs.scoring import Scorer
from cardproof.solver.pairs.short.shortening import shortened
from cardproof.solver.pairs.style import Style
from cardproof.solver.portfolio import EXACT, Portfolio
from cardproof.solver.search.game import Line
from cardproof.solver.search.runs import Work, exhaust, in_slices
from cardproof.solver.turns import Lane, RuledOut

_FIRST_HUNT_STATES: Final = 2000
_HUNT_ROUNDS: Final = 40
_LONG_LINE: Final = 200  # past this, it is quicker to take idle moves out than to replay them


class PairsSearches:
    def __init__(self, state: State, allowance: Allowance, methods: Set[str]) -> None:
        self._encoding, self._allowance, self._methods = Encoding(state), allowance, methods
        self._relaxations = Relaxations(self._encoding, allowance, methods)
        is_exact = twins_are_exact(state.rules) and Reduction.TWINS in methods
        self._real = Rung(TwinGame if is_exact else LayoutGame)
        self._bytes = allowance.bytes_left

    def lanes(self, portfolio: Portfolio) -> Iterator[Lane]:
        plan = (payout_plan if portfolio.seeks_payout else plan_for)(self._encoding.state.rules)
        if portfolio.seeks_payout:
            yield from self._ladders(portfolio, plan)
        yield self._lane(plan, partial(self._exact, portfolio), plan.exact)
        most_states = self._bytes // (2 * len(plan.hunts) * BYTES_PER_STATE)
        for styles in plan.hunts:
            yield self._lane(plan, partial(self._hunts, portfolio, styles, most_states))
        if plan.tries_whole_piles and Reduction.LOOKAHEAD in self._methods:
            yield self._whole_piles(portfolio)
        if not portfolio.seeks_payout:
            yield from self._ladders(portfolio, plan)

    def moves(self, line: Line, tidy: bool) -> tuple[Move, ...]:
        return self._encoding.moves(line, shortened=tidy or len(line) > _LONG_LINE)

    def shortened(self, moves: tuple[Move, ...]) -> tuple[tuple[Move, ...], bool]:
        return shortened(self._encoding.state, moves, self._allowance)

    def _lane(self, plan: Plan, search: Callable[[Lane], Work], share: int = 1) -> Lane:
        return Lane(self._relaxations.levels(plan.levels), (search, share))

    def _ladders(self, portfolio: Portfolio, plan: Plan) -> list[Lane]:
        return [self._lane(plan, partial(self._ladder, portfolio, kind)) for kind in plan.ladders]

    def _exact(self, portfolio: Portfolio, lane: Lane) -> Work:
        game, on_line = self._real_game(portfolio), portfolio.on_line(lane, EXACT)
        if search := (yield from exhaust(game, self._allowance, on_line, lane.levels)):
            # A position that is dropped cannot win, but may pay more than those that were met.
            drops_some = search.lookahead or game.digger or game.finds_knots
            ceiling = ANY_LOSS if drops_some else search.best
            lane.findings.append(RuledOut(EXACT, ceiling, PairsRefutation(search)))

    def _ladder(self, portfolio: Portfolio, kind: type[PairsGame], lane: Lane) -> Work:
        """Relaxed games, each stricter than the last. A higher goal starts the climb again."""
        goal = 0
        while goal != portfolio.goal:
            goal = portfolio.goal
            for rung in self._relaxations.ladder(kind, goal):
                if rung == self._real or goal != portfolio.goal:
                    break
                game = self._relaxations.game(rung, goal=goal)
                if search := (yield from exhaust(game, self._allowance, None, lane.levels)):
                    refutation = PairsRefutation(search)
                    lane.findings.append(RuledOut(_game_name(game), goal - 1, refutation))
                    return

    def _hunts(
        self, portfolio: Portfolio, styles: tuple[Style, ...], most_states: int, lane: Lane
    ) -> Work:
        """The styles in turn, each with three times the states of its last turn."""
        budgets = {each: _FIRST_HUNT_STATES for each in styles if _name(each) in self._methods}
        game, levels = self._real_game(portfolio), lane.levels
        for turn in range(_HUNT_ROUNDS):
            for style, states in list(budgets.items()):
                scorer = Scorer(game, self._encoding.talon, style.weights)
                level = None if style.lookahead is None else levels.finest(style.lookahead)
                on_line = portfolio.on_line(lane, f"{_name(style)} hunt")
                with Loan(self._allowance) as loan:
                    hunt = Hunt(game, scorer, level, style, loan, budget=states, salt=turn)
                    yield from in_slices(hunt, self._allowance, on_line, levels.make_room)
                used, is_won = hunt.states, hunt.best >= game.goal
                del hunt  # its memory goes now, and not when the next hunt has taken its own
                if is_won:
                    return
                yield
                if 5 * used >= states:
                    budgets[style] = max(min(3 * states, most_states), states)
                elif style.variants <= 1:
                    del budgets[style]  # it ran out of positions, and would again

    def _whole_piles(self, portfolio: Portfolio) -> Lane:
        """Its lines are legal under the real rules too. Its failure shows nothing."""
        state = self._encoding.state
        rules = replace(state.rules, groups="pile")
        stricter = Relaxations(Encoding(state.with_rules(rules)), self._allowance, self._methods)

        def search(lane: Lane) -> Work:
            game = stricter.game(Rung(LayoutGame))
            on_line = portfolio.on_line(lane, "whole-pile hunt")
            yield from exhaust(game, self._allowance, on_line, lane.levels)

        return Lane(stricter.levels(plan_for(rules).levels), (search, 1))

    def _real_game(self, portfolio: Portfolio) -> PairsGame:
        return self._relaxations.game(self._real, for_payout=portfolio.seeks_payout)


def _name(style: Style) -> str:
    return "beam" if style.is_beam else "novelty"


def _game_name(game: PairsGame) -> str:
    name = "twin game" if game.forgets_layout else "layout game"
    return f"{name}, {game.free.bit_count()} cards at hand" if game.free else name
