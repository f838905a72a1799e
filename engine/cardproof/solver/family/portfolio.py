"""Shares one allowance among the family's searches.

The searches take turns by states, not by the clock, so the same input gives the same answer and
line unless a limit cuts it short.
"""

from collections.abc import Callable, Generator, Set
from contextlib import suppress
from functools import partial
from itertools import count
from typing import BinaryIO, Final

from cardproof.canfield.moves import Move
from cardproof.canfield.rules import is_original
from cardproof.canfield.state import State
from cardproof.certificate.family import SCOPE, loosened
from cardproof.certificate.reductions import setting_outside
from cardproof.errors import InvalidInputError
from cardproof.solver.bounds import Bounds
from cardproof.solver.family.encoding import FamilyEncoding, Step
from cardproof.solver.family.evidence import Evidence, WritesLoss
from cardproof.solver.family.lines import Shortener, without_detours
from cardproof.solver.family.lookahead import FamilyLookahead
from cardproof.solver.family.looser import search_looser
from cardproof.solver.family.packing import PACK
from cardproof.solver.family.searches import (
    HUNT_BYTES_PER_NODE,
    count_out,
    descend,
    hunt,
    new_lookahead,
    release,
)
from cardproof.solver.family.style import styles_for
from cardproof.solver.limits import Allowance, OutOfMemory
from cardproof.solver.result import Verdict
from cardproof.solver.turns import Work

_EXACT: Final = "exact search"
_FIRST_HUNT_NODES: Final = 10_000
_FIRST_DIVE_POSITIONS: Final = 20_000
_LOOSER_STATES: Final = 5000
_DIVE_LAYOUTS: Final = (2, 4, 12)


class FamilyPortfolio(Bounds):
    """The lanes share one lookahead, so they take their turns on one core."""

    def __init__(self, state: State, allowance: Allowance, methods: Set[str]) -> None:
        if setting := setting_outside(state.rules, [SCOPE]):
            raise InvalidInputError(f"the solver does not support {setting}")
        super().__init__(state)
        self._state, self._encoding = state, FamilyEncoding(state)
        self._allowance, self._methods = allowance, methods
        self._line: list[Step] = []
        self._evidence: WritesLoss | None = None
        self._lookahead: FamilyLookahead | None = None
        self._most_hunt_nodes = allowance.bytes_left // (3 * HUNT_BYTES_PER_NODE)

    def moves(self) -> tuple[Move, ...]:
        """The line that reaches `cards`."""
        return self._encoding.moves(without_detours(self._encoding, self._line))

    def shortened(self, moves: tuple[Move, ...]) -> tuple[tuple[Move, ...], bool]:
        """A line that puts as many cards up, and whether none is shorter."""
        return Shortener(self._encoding, moves, self._allowance).run()

    def write_loss(self, file: BinaryIO, at_most: int, moves: tuple[Move, ...]) -> None:
        """The certificate that no play puts up more than `at_most` cards."""
        if self._evidence is None or at_most < self.ceiling:
            raise RuntimeError(f"the solver has not shown a bound of {at_most} for {self._state!r}")
        self._evidence.write_loss(file, at_most, moves, state=self._state)

    @property
    def _counts(self) -> bool:
        """Counting by rank is sound under any rules, and pays only if any suit is built on any."""
        return self._state.rules.build == "any" and "twins" in self._methods

    @property
    def _digs(self) -> bool:
        return "digging" in self._methods and not self._seeks_payout

    def _take_turns(self) -> None:
        """Give a slice to the lane that is furthest behind its share, until one settles it."""
        self._lookahead = None
        if self._counts:
            with suppress(OutOfMemory):
                self._lookahead = new_lookahead(self._encoding, self._allowance, digs=self._digs)
                self._lookahead.goal = self._goal
        shares = self._shares()
        spent = dict.fromkeys(shares, 0.0)
        try:
            while spent and not self._is_settled:
                self._allowance.check_time()
                lane, before = min(spent, key=spent.__getitem__), self._allowance.states
                try:
                    next(lane)
                    spent[lane] += (1 + self._allowance.states - before) / shares[lane]
                except (StopIteration, OutOfMemory):
                    del spent[lane]
        finally:
            for lane in shares:
                lane.close()

    def _shares(self) -> dict[Work, int]:
        """A hunt's position takes about three times as long as one of the exact search."""
        if self._lookahead is not None:
            counted = self._counted(self._lookahead)
            return {self._hunts(): 3, counted: 8, self._exact(): 3, self._dives(): 4}
        is_narrow = self._state.rules.build == "suit" or self._seeks_payout
        return {self._hunts(): 4, self._exact(): 48 if is_narrow else 14, self._looser(): 1}

    def _looser(self) -> Work:
        """More passes never hurt."""
        if self._seeks_payout or not is_original(loosened(self._state.rules)):
            return
        for turn in count():
            states = _LOOSER_STATES << 2 * turn
            looser = search_looser(self._state, self._allowance, self._methods, states)
            if looser.verdict is Verdict.UNWINNABLE:
                self._bound(PACK - 1, f"{looser.method}, under looser rules", looser)
            if looser.verdict is not Verdict.UNKNOWN or looser.method == "memory limit":
                return
            yield

    def _exact(self) -> Work:
        lookahead = self._lookahead if "lookahead" in self._methods else None
        on_line = partial(self._found, _EXACT)
        game = self._encoding.game()
        if table := (yield from descend(game, self._encoding, self._allowance, on_line, lookahead)):
            # A position that the lookahead drops cannot reach the goal, though it may pay more.
            ceiling = self.cards if lookahead is None else self._goal - 1
            self._bound(ceiling, _EXACT, Evidence(table, lookahead))

    def _counted(self, lookahead: FamilyLookahead) -> Work:
        """Once this reaches the goal, the exact search asks the same of any higher one."""
        if (yield from count_out(lookahead, self._encoding, self._allowance)):
            self._bound(self._goal - 1, "counted game", Evidence(None, lookahead))

    def _dives(self) -> Work:
        """Depth first with few layouts of the same cards, so as not to get lost among those."""
        if "beam" not in self._methods:
            return
        layouts = list(_DIVE_LAYOUTS)
        for turn in count():
            for most in layouts.copy():
                if (yield from self._dive(most, _FIRST_DIVE_POSITIONS << turn)):
                    layouts.remove(most)
            if not layouts:
                return

    def _dive(self, most_layouts: int, most_positions: int) -> Generator[None, None, bool]:
        """Returns whether it ran out of positions."""
        table = yield from descend(
            self._encoding.game(plays_safe="safe-moves" in self._methods),
            self._encoding,
            self._allowance,
            partial(self._found, "depth-first hunt"),
            self._lookahead if "lookahead" in self._methods else None,
            most_layouts=most_layouts,
            most_positions=most_positions,
        )
        if table is not None:
            release(table, self._allowance)
        return table is not None

    def _hunts(self) -> Work:
        """The styles in turn, each with three times the positions of its last turn."""
        game, nodes = self._encoding.game(plays_safe="safe-moves" in self._methods), 0
        on_line = partial(self._found, "novelty hunt")
        search = partial(hunt, game, self._encoding, self._allowance, on_line, digs=self._digs)
        while "novelty" in self._methods and nodes < self._most_hunt_nodes:
            nodes = min(max(3 * nodes, _FIRST_HUNT_NODES), self._most_hunt_nodes)
            for style in styles_for(self._state.rules):
                if (yield from search(style, nodes=nodes)):
                    return

    def _found(self, method: str, cards: int, line: Callable[[], list[Step]]) -> None:
        if cards > self.cards:
            self.cards, self._line = cards, line()
            if cards == PACK:
                self.method = method
            if self._lookahead is not None:
                self._lookahead.goal = self._goal

    def _bound(self, ceiling: int, method: str, evidence: WritesLoss) -> None:
        if self._evidence is None:
            self.method = method
        self.ceiling, self._evidence = ceiling, evidence
