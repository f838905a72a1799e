"""The searches of the suits games: the exact search, the counted game, looser rules and hunts."""

from collections.abc import Callable, Set
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain, count, cycle, takewhile
from typing import Final

from cardproof.canfield.moves import Move
from cardproof.canfield.state import State
from cardproof.canfield.transition import PACK_SIZE
from cardproof.certificate.claims import ANY_LOSS
from cardproof.certificate.reductions import Games, Reduction, applicable, games_for, loosened
from cardproof.solver.limits import Allowance, Loan
from cardproof.solver.pairs.lanes import PairsSearches
from cardproof.solver.portfolio import EXACT, Portfolio
from cardproof.solver.search.game import Line
from cardproof.solver.search.levels import Foresight, Levels
from cardproof.solver.search.runs import Work, exhaust, in_slices, is_lost_ahead
from cardproof.solver.suits.encoding import Encoding, steps_along
from cardproof.solver.suits.games import CountedGame, DivingGame, ExactGame, TwinCountedGame
from cardproof.solver.suits.hunt import BYTES_PER_NODE, Hunt
from cardproof.solver.suits.refutation import SuitsRefutation
from cardproof.solver.suits.shortening import Shortener, without_detours
from cardproof.solver.suits.style import styles_for
from cardproof.solver.turns import Lane, RuledOut, as_one_search

_FORESIGHT: Final = Foresight(after_slices=0, patience=20_000, hopes_bytes=1 << 21)
_LATE_FORESIGHT: Final = _FORESIGHT._replace(after_slices=4)
_FIRST_HUNT_NODES: Final = 10_000
_FIRST_DIVE_POSITIONS: Final = 20_000
_DIVE_LAYOUTS: Final = (2, 4, 12)
_LAYOUT_COUNTERS: Final = 1 << 21


class SuitsSearches:
    def __init__(self, state: State, allowance: Allowance, methods: Set[str]) -> None:
        self._encoding, self._allowance, self._methods = Encoding(state), allowance, methods
        self._rules = state.rules
        # Safe moves are not proved for these games, so they are for hunts and dives alone.
        self._plays_safe = Reduction.SAFE_MOVES in methods
        self._most_hunt_nodes = allowance.bytes_left // (3 * BYTES_PER_NODE)

    def lanes(self, portfolio: Portfolio) -> list[Lane]:
        """A hunt's position takes about three times as long as one of the exact search."""
        allowed = applicable(self._rules, Games.SUITS, portfolio.seeks_payout) & self._methods
        # Counting by rank is sound under any rules, and pays only if any suit is built on any.
        counts = self._rules.build == "any" and Reduction.COUNTING in allowed
        digs = Reduction.RANK_DIGGING in allowed
        hunts, exact = partial(self._hunts, portfolio, digs), partial(self._exact, portfolio)
        if self._rules.take_back:
            return self._lanes_with_taking_back(portfolio, allowed)
        if not counts:
            if self._rules.build == "suit" or portfolio.seeks_payout:
                return [Lane(self._levels(), (hunts, 1)), Lane(self._levels(), (exact, 12))]
            twins = [TwinCountedGame] * (Reduction.TWIN_COUNTING in allowed)
            levels = Levels(map(self._encoding.game, twins), _LATE_FORESIGHT, self._allowance)
            lanes = [Lane(self._levels(), (hunts, 2)), Lane(levels, (exact, 10))]
            if games_for(loosened(self._rules)) is Games.PAIRS:
                looser = partial(self._under_looser_rules, portfolio)
                lanes.append(Lane(self._levels(), (looser, 1)))
            return lanes
        counted = self._encoding.game(CountedGame, digs=digs)
        shares = (self._counted, 8), (exact, 3), (partial(self._dives, portfolio), 4)
        aimed = [(partial(_aimed, portfolio, counted, search), share) for search, share in shares]
        asking, hunting = Lane(self._levels(counted), *aimed), Lane(self._levels(), (hunts, 3))
        return [asking, hunting] if portfolio.seeks_payout else [hunting, asking]

    def _lanes_with_taking_back(self, portfolio: Portfolio, allowed: Set[str]) -> list[Lane]:
        """Positions repeat in the counted games too, so no search can look ahead into one."""
        searches = [
            (partial(self._exact, portfolio), 2),
            (partial(self._hunts, portfolio, False), 1),
        ]
        kind = TwinCountedGame if Reduction.TWIN_COUNTING in allowed else CountedGame
        if not portfolio.seeks_payout and {Reduction.TWIN_COUNTING, Reduction.COUNTING} & allowed:
            searches.insert(0, (partial(self._counted_whole, kind), 12))
        return [Lane(self._levels(), each) for each in searches]

    def moves(self, line: Line, tidy: bool) -> tuple[Move, ...]:
        return self._encoding.moves(without_detours(self._encoding, steps_along(line)))

    def shortened(self, moves: tuple[Move, ...]) -> tuple[tuple[Move, ...], bool]:
        return Shortener(self._encoding, moves, self._allowance).run()

    def _levels(self, *games: CountedGame) -> Levels:
        return Levels(games, _FORESIGHT, self._allowance)

    def _ahead(self, lane: Lane) -> Levels | None:
        return lane.levels if Reduction.LOOKAHEAD in self._methods else None

    def _exact(self, portfolio: Portfolio, lane: Lane) -> Work:
        game, on_line = self._encoding.game(ExactGame), portfolio.on_line(lane, EXACT)
        if search := (yield from exhaust(game, self._allowance, on_line, self._ahead(lane))):
            # A position that is dropped cannot reach the level's goal, but may come close.
            ceiling = max(search.best, search.lookahead.game.goal - 1 if search.lookahead else 0)
            lane.findings.append(RuledOut(EXACT, ceiling, SuitsRefutation(search)))

    def _counted(self, lane: Lane) -> Work:
        """Once this reaches the goal, the exact search asks the same of any higher one."""
        level = lane.levels.finest(0)
        if level and (yield from is_lost_ahead(level, lane.levels, self._allowance)):
            refutation = SuitsRefutation(level)
            lane.findings.append(RuledOut("counted game", level.game.goal - 1, refutation))

    def _counted_whole(self, kind: type[CountedGame], lane: Lane) -> Work:
        game = self._encoding.game(kind)
        game.relax_start()
        if search := (yield from exhaust(game, self._allowance)):
            lane.findings.append(RuledOut("counted game", search.best, SuitsRefutation(search)))

    def _under_looser_rules(self, portfolio: Portfolio, lane: Lane) -> Work:
        """More passes never hurt. A win there may take too many, so it only ends this search."""
        state = replace(self._encoding.state, rules=loosened(self._rules), redeals=0)
        looser = PairsSearches(state, self._allowance, self._methods)
        with closing(as_one_search([*looser.lanes(portfolio)])) as slices:
            for findings in slices:
                for finding in findings:
                    if isinstance(finding, RuledOut):
                        method = f"{finding.method}, under looser rules"
                        lane.findings.append(finding._replace(method=method, ceiling=ANY_LOSS))
                    if isinstance(finding, RuledOut) or finding.cards == PACK_SIZE:
                        return
                yield

    def _dives(self, portfolio: Portfolio, lane: Lane) -> Work:
        """Depth first with few layouts of the same cards, so as not to get lost among those."""
        layouts = list(_DIVE_LAYOUTS if "dives" in self._methods else ())
        on_line, allowance = portfolio.on_line(lane, "depth-first hunt"), self._allowance
        for turn in count():
            if not layouts:
                return
            for most in layouts.copy():
                game = self._encoding.game(DivingGame, plays_safe=self._plays_safe)
                budget = _FIRST_DIVE_POSITIONS << turn
                with Loan(allowance) as loan:
                    game.limit_layouts(most, loan.take(_LAYOUT_COUNTERS, sparse=True))
                    dive = exhaust(game, allowance, on_line, self._ahead(lane), budget=budget)
                    if (yield from dive):
                        layouts.remove(most)  # it ran out of positions, and would again
                yield

    def _hunts(self, portfolio: Portfolio, digs: bool, lane: Lane) -> Work:
        """The styles in turn, ever larger, until each has had all the memory that it may."""
        game = self._encoding.game(ExactGame, plays_safe=self._plays_safe, digs=digs)
        on_line, styles = portfolio.on_line(lane, "novelty hunt"), styles_for(self._rules)
        # A hunt repeats the last of its style. In one pass, few large ones do best.
        growth, each = (5, 1) if self._rules.passes == 1 else (3, len(styles))
        sizes = (_FIRST_HUNT_NODES * growth ** (turn // each) for turn in count())
        most = self._most_hunt_nodes
        sizes_left = chain(takewhile(most.__gt__, sizes), [most] * len(styles))
        for nodes, style in zip(sizes_left, cycle(styles)) if "novelty" in self._methods else ():
            with Loan(self._allowance) as loan:
                hunt = Hunt(game, style, loan, nodes=nodes)
                yield from in_slices(hunt, self._allowance, on_line)
            if hunt.best == PACK_SIZE or not hunt.pending:
                return
            del hunt  # its memory goes now, and not when the next hunt has taken its own


def _aimed(
    portfolio: Portfolio, counted: CountedGame, search: Callable[[Lane], Work], lane: Lane
) -> Work:
    """A search before each of whose slices the counted game takes the portfolio's goal."""
    counted.goal = portfolio.goal
    with closing(search(lane)) as slices:
        for _ in slices:
            yield
            counted.goal = portfolio.goal
