"""Spends a fixed effort on making a line short: fewest card moves, then fewest deals."""

from contextlib import closing, suppress
from itertools import accumulate
from typing import NamedTuple

from cardproof.canfield.moves import Move
from cardproof.canfield.state import State
from cardproof.canfield.transition import PACK_SIZE
from cardproof.certificate.reductions import Games, Reduction, applicable
from cardproof.solver.limits import Allowance, LimitReached, Loan, OutOfMemory
from cardproof.solver.methods import METHODS
from cardproof.solver.pairs import games
from cardproof.solver.pairs.encoding import Encoding
from cardproof.solver.pairs.games import LayoutGame, TwinGame
from cardproof.solver.pairs.relaxations import Relaxations, Rung
from cardproof.solver.pairs.short.beam import BEAM_NODE_WORDS, OFFER_WORDS, Beam
from cardproof.solver.pairs.short.judge import Judge
from cardproof.solver.pairs.short.sweeps import LEVELS, MOST_STATES, Sweep, sweeps_for
from cardproof.solver.search.packing import MOST_RESULTS
from cardproof.solver.search.runs import SLICE

# The uncompiled kernel is far slower, so it gets a share of the effort.
_THRIFT = 50 if games.__file__.endswith(".py") else 1
_OFFERS_PER_NODE = 24
_CROWDS_PER_NODE = 16
_SCORES = 1 << 15


class ShortLine(NamedTuple):
    moves: tuple[Move, ...]
    is_shortest: bool


def shortened(state: State, moves: tuple[Move, ...], allowance: Allowance) -> ShortLine:
    """A line that puts as many cards up. A limit only ends the search for a shorter one."""
    shortener, is_shortest = _Shortener(state, moves, allowance), False
    with suppress(LimitReached), closing(shortener.levels):
        is_shortest = shortener.run()
    return ShortLine(shortener.moves, is_shortest)


class _Shortener:
    def __init__(self, state: State, moves: tuple[Move, ...], allowance: Allowance) -> None:
        self._encoding = encoding = Encoding(state)
        self._allowance, self._last_state = allowance, allowance.states + MOST_STATES // _THRIFT
        self._writer = encoding.reread(moves)
        self._writer.tighten()
        self._rises = sum(move.kind == "foundation" for move in moves)
        goal = state.foundation_cards + self._rises
        self._wins = goal == PACK_SIZE
        self._game = encoding.game(LayoutGame, frozenset({Reduction.DIGGING}), goal=goal)
        allowed = applicable(state.rules, Games.PAIRS)
        self._plays_safe = self._wins and Reduction.SAFE_MOVES in allowed
        self._blockers = _blockers(encoding)
        self.levels = Relaxations(encoding, allowance, METHODS.keys()).levels(
            Rung(TwinGame, dealt, state.rules.passes is None) for dealt in LEVELS
        )

    @property
    def moves(self) -> tuple[Move, ...]:
        return self._encoding.written(self._writer)

    def run(self) -> bool:
        """Returns whether no line is shorter."""
        reserve, spare_moves = len(self._encoding.reserve), len(self._writer.steps) - self._rises
        for sweep in sweeps_for(wins=self._wins, reserve=reserve, spare_moves=spare_moves):
            start = 0
            while start <= len(self._writer.steps) and self._is_worth(sweep):
                with suppress(OutOfMemory):
                    if self._beam(sweep, start):
                        if not start:
                            return True
                        break
                if not sweep.stride:
                    break
                start += sweep.stride
        return False

    def _is_worth(self, sweep: Sweep) -> bool:
        tableau_moves = len(self._writer.steps) - self._rises
        fits = tableau_moves >= sweep.from_moves and self._rises <= sweep.most_rises
        return fits and self._allowance.states < self._last_state

    def _beam(self, sweep: Sweep, start: int) -> bool:
        """Shorten the line after its first `start` moves. Returns whether nothing was left out."""
        writer, allowance, width = self._writer, self._allowance, max(sweep.width // _THRIFT, 1)
        known = writer.positions()[start:]
        nodes, offers = (width + 1) * len(known) + 1, _OFFERS_PER_NODE * width + MOST_RESULTS
        looks_ahead = self._wins and sweep.lookahead is not None
        with Loan(allowance) as loan:
            beam = Beam(
                self._game,
                Judge(self._game, sweep.taste, known, self._blockers),
                self.levels.finest(sweep.lookahead or 0) if looks_ahead else None,
                known,
                width=width,
                plays_safe=self._plays_safe,
                nodes=loan.rows(nodes, BEAM_NODE_WORDS, sparse=True),
                offers=loan.rows(offers, OFFER_WORDS, sparse=True),
                seen=loan.counters(2 * nodes),
                queues=loan.counters(_SCORES, sparse=True),
                crowds=loan.counters(_CROWDS_PER_NODE * width),
            )
            try:
                while not beam.is_finished and allowance.states < self._last_state:
                    allowance.enforce_limits()
                    self.levels.make_room()
                    allowance.states += beam.run(SLICE)
            finally:
                steps = writer.steps[:start] + beam.improved(writer.steps[start:])
                if steps != writer.steps:
                    writer.steps = steps
                    writer.tighten()
            return beam.is_finished and beam.is_exhaustive


def _blockers(encoding: Encoding) -> list[int]:
    """For each size of the reserve, how many of its cards lie over a lower card of their suit."""
    lowest = dict.fromkeys((card.suit for card in encoding.state.reserve), PACK_SIZE)
    blocks = []
    for card, number in zip(encoding.state.reserve, encoding.reserve, strict=True):
        level = number % 13
        blocks.append(lowest[card.suit] < level)
        lowest[card.suit] = min(lowest[card.suit], level)
    return list(accumulate(blocks, initial=0))
