"""Shares one allowance among the exact search, relaxed games and hunts."""

from collections.abc import Callable, Set
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import BinaryIO, Final, NamedTuple

from cardproof.canfield.moves import Move
from cardproof.canfield.state import State
from cardproof.canfield.transition import PACK_SIZE
from cardproof.certificate.reductions import Reduction, twins_are_exact
from cardproof.solver.bounds import Bounds
from cardproof.solver.encoding import Encoding, Line
from cardproof.solver.evidence import write_refutation
from cardproof.solver.kernel.games import KernelGame, LayoutGame, TwinGame
from cardproof.solver.kernel.style import Style
from cardproof.solver.levels import Levels
from cardproof.solver.limits import Allowance
from cardproof.solver.plans import payout_plan, plan_for
from cardproof.solver.relaxations import Refutation, Relaxations, Rung
from cardproof.solver.searches import HUNT_BYTES_PER_STATE, hunt
from cardproof.solver.shortening import shortened
from cardproof.solver.turns import Lane, Work, take_turns

_EXACT: Final = "exact search"
_FIRST_HUNT_STATES: Final = 2000
_HUNT_ROUNDS: Final = 40


class _Reached(NamedTuple):
    method: str
    cards: int
    line: Line


class _RuledOut(NamedTuple):
    method: str
    ceiling: int
    refutation: Refutation


_Finding = _Reached | _RuledOut
_Report = Callable[[_Finding], None]


class Portfolio(Bounds):
    """The lanes share nothing that they change, so that each can have a core."""

    def __init__(
        self, state: State, allowance: Allowance, methods: Set[str], *, jobs: int = 1
    ) -> None:
        super().__init__(state)
        self._encoding = Encoding(state)
        self._relaxations = Relaxations(self._encoding, allowance, methods)
        self._allowance, self._methods, self._jobs = allowance, methods, jobs
        self._plan = plan_for(state.rules)
        self._line: Line = ()
        self._refutation: Refutation | None = None
        is_exact = twins_are_exact(state.rules) and Reduction.TWINS in methods
        self._real = Rung(TwinGame if is_exact else LayoutGame)
        self._bytes = allowance.bytes_left

    def moves(self) -> tuple[Move, ...]:
        return self._encoding.moves(self._line)

    def shortened(self, moves: tuple[Move, ...]) -> tuple[tuple[Move, ...], bool]:
        return shortened(self._encoding.state, moves, self._allowance)

    def write_loss(
        self, file: BinaryIO, at_most: int, moves: tuple[Move, ...], *, state: State | None = None
    ) -> None:
        """`state` is what the header names instead: the same cards, under rules that allow less."""
        if self._refutation is None or at_most < self.ceiling:
            raise RuntimeError(f"the solver has not shown a bound of {at_most}")
        write_refutation(file, state or self._encoding.state, self._refutation, at_most, moves)

    def _take_turns(self) -> None:
        if self._seeks_payout:
            self._plan = payout_plan(self._encoding.state.rules)
        plan = self._plan
        ladders = [self._lane(1, partial(self._ladder, kind)) for kind in plan.ladders]
        others = [self._lane(plan.exact, self._exact)]
        others += [self._lane(1, partial(self._hunts, styles)) for styles in plan.hunts]
        if plan.tries_whole_piles and Reduction.LOOKAHEAD in self._methods:
            others.append(Lane(1, self._whole_piles))
        # A payout's ladders read the goal, so they go before the lanes that can raise it.
        lanes = ladders + others if self._seeks_payout else others + ladders
        take_turns(lanes, self._allowance, self._learn, jobs=self._jobs)

    def _lane(self, share: int, search: Callable[[Levels, _Report], Work]) -> Lane[_Finding]:
        def work(report: _Report) -> Work:
            with closing(self._relaxations.levels(self._plan.levels)) as levels:
                yield from search(levels, report)

        return Lane(share, work)

    def _exact(self, levels: Levels, report: _Report) -> Work:
        on_line = partial(_report_line, report, _EXACT)
        if found := (yield from self._relaxations.refute(self._real_game(), on_line, levels)):
            ceiling = found.search.best if found.bounds_payout else PACK_SIZE - 1
            report(_RuledOut(_EXACT, ceiling, found))

    def _ladder(self, kind: type[KernelGame], levels: Levels, report: _Report) -> Work:
        """Relaxed games, each stricter than the last. A higher goal starts the climb again."""
        goal = 0
        while goal != self._goal:
            goal = self._goal
            for rung in self._relaxations.ladder(kind, goal):
                if rung == self._real or goal != self._goal:
                    break
                game = self._relaxations.game(rung, goal=goal)
                if found := (yield from self._relaxations.refute(game, levels=levels)):
                    report(_RuledOut(_game_name(game), goal - 1, found))
                    return

    def _hunts(self, styles: tuple[Style, ...], levels: Levels, report: _Report) -> Work:
        """The styles in turn, each with three times the states of its last turn."""
        budgets = {
            style: _FIRST_HUNT_STATES for style in styles if _hunt_name(style) in self._methods
        }
        game = self._real_game()
        most_states = self._bytes // (2 * len(self._plan.hunts) * HUNT_BYTES_PER_STATE)
        for turn in range(_HUNT_ROUNDS):
            for style, states in list(budgets.items()):
                used = yield from hunt(
                    game,
                    self._encoding,
                    self._allowance,
                    partial(_report_line, report, f"{_hunt_name(style)} hunt"),
                    style=style,
                    states=states,
                    levels=levels,
                    salt=turn,
                )
                if used is None:
                    return
                yield
                if 5 * used >= states:
                    budgets[style] = max(min(3 * states, most_states), states)
                elif style.variants <= 1:
                    del budgets[style]  # it ran out of positions, and would again

    def _whole_piles(self, report: _Report) -> Work:
        """Its lines are legal under the real rules too. Its failure shows nothing."""
        state = self._encoding.state
        rules = replace(state.rules, groups="pile")
        stricter = Relaxations(Encoding(state.with_rules(rules)), self._allowance, self._methods)
        on_line = partial(_report_line, report, "whole-pile hunt")
        with closing(stricter.levels(plan_for(rules).levels)) as levels:
            yield from stricter.refute(stricter.game(Rung(LayoutGame)), on_line, levels)

    def _real_game(self) -> KernelGame:
        return self._relaxations.game(self._real, prunes=not self._seeks_payout)

    def _learn(self, finding: _Finding) -> bool:
        if isinstance(finding, _Reached):
            if finding.cards > self.cards:
                self.cards, self._line = finding.cards, finding.line
                if self.cards == PACK_SIZE:
                    self.method = finding.method
        elif finding.ceiling < self.ceiling:
            if self._refutation is None:
                self.method = finding.method
            else:
                self._allowance.give_back(self._refutation)
            self._allowance.keep(finding.refutation)  # it outlives its search
            self.ceiling, self._refutation = finding.ceiling, finding.refutation
        return self._is_settled


def _report_line(report: _Report, method: str, cards: int, line: Line) -> None:
    report(_Reached(method, cards, line))


def _hunt_name(style: Style) -> str:
    return "beam" if style.is_beam else "novelty"


def _game_name(game: KernelGame) -> str:
    name = "twin game" if game.forgets_layout else "layout game"
    return f"{name}, {game.free.bit_count()} cards at hand" if game.free else name
