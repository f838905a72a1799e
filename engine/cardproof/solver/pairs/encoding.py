"""A state of the engine in the kernel's terms, and a line of the kernel in the engine's."""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import chain, pairwise
from typing import TypeVar

from cardproof.canfield.moves import DEAL, REDEAL, TO_FOUNDATION, TO_TABLEAU, Move
from cardproof.canfield.rules import Rules
from cardproof.canfield.state import State
from cardproof.canfield.transition import PACK_SIZE, STOCK_SIZE, height
from cardproof.cards import PACK, Card
from cardproof.certificate.reductions import (
    BUILT_IN,
    Games,
    Reduction,
    applicable,
    unsupported_setting,
)
from cardproof.errors import InvalidInputError
from cardproof.solver.pairs.digging import Digger
from cardproof.solver.pairs.games import LayoutGame, PairsGame, TwinGame
from cardproof.solver.pairs.lines import LineWriter
from cardproof.solver.pairs.packing import HEIGHT_BITS, details_of
from cardproof.solver.search.game import Line, Position

GameType = TypeVar("GameType", bound=PairsGame)

_BITS = [1 << card for card in range(PACK_SIZE)]
_SHAPES = frozenset({Reduction.TWINS, Reduction.AT_HAND, Reduction.LOOKAHEAD})
"""These follow from which game is played, and how it is searched."""


@cache
def card_numbers(base: int) -> Mapping[Card, int]:
    def number(card: Card) -> int:
        level = height(card.rank, base)
        return level + 13 * ((level + card.is_red) % 2) + 26 * (card.suit // 2)

    return {card: number(card) for card in PACK}


@cache
def _moves_by_code(base: int) -> tuple[Move, ...]:
    cards = sorted(PACK, key=card_numbers(base).__getitem__)
    return (*chain(*((*TO_TABLEAU[card], TO_FOUNDATION[card]) for card in cards)), DEAL, REDEAL)


def _as_set(cards: Iterable[int]) -> int:
    return sum(map(_BITS.__getitem__, cards))


@cache
def _reductions(
    rules: Rules, wanted: frozenset[str], is_twin_game: bool, has_free_cards: bool, for_payout: bool
) -> frozenset[Reduction]:
    """All that a game relies on: its shape, and those of the wanted reductions that apply."""
    shape = BUILT_IN.union([Reduction.TWINS] * is_twin_game, [Reduction.AT_HAND] * has_free_cards)
    if setting := unsupported_setting(rules, Games.PAIRS, shape):
        raise InvalidInputError(f"the solver does not support {setting}")
    used = {each for each in applicable(rules, Games.PAIRS, for_payout, shape) if each in wanted}
    if Reduction.SAFE_MOVES not in used:
        used.discard(Reduction.WIDER_SAFE_MOVES)
    if not rules.build_on_base:  # only a pile that wraps has a knot
        used.discard(Reduction.KNOTS)
    return shape | used - _SHAPES


class Encoding:
    def __init__(self, state: State) -> None:
        self.state = state
        number = card_numbers(state.base).__getitem__
        self.reserve = list(map(number, state.reserve))
        self.talon = list(map(number, state.waste + state.stock[::-1]))
        self.piles = [list(map(number, pile)) for pile in state.tableau]
        crossed = {
            card % 26
            for pile in self.piles
            for under, card in pairwise(pile)
            if card // 26 != under // 26
        }
        heights = sum(
            len(pile) << HEIGHT_BITS * suit for suit, pile in enumerate(state.foundations)
        )
        self._position = (
            _as_set(chain(*self.piles)),
            _as_set(map(number, chain(*state.foundations))),
            _as_set(pile[0] for pile in self.piles if pile),
            details_of(_as_set(crossed), heights, len(self.reserve), 0),
        )

    def game(
        self,
        kind: type[GameType],
        wanted: frozenset[str] = frozenset(),
        *,
        dealt: int = STOCK_SIZE,
        goal: int = PACK_SIZE,
        for_payout: bool = False,
    ) -> GameType:
        """A game in which the talon's first `dealt` cards are dealt and the others are at hand.

        With a lower goal, or `for_payout`, it drops no position that cannot win but might pay.
        """
        rules, free = self.state.rules, _as_set(self.talon[dealt:])
        used = _reductions(
            rules, wanted, kind is TwinGame, free > 0, for_payout or goal != PACK_SIZE
        )
        digger = Digger(self.reserve, self.talon) if Reduction.DIGGING in used else None
        game = kind(rules, used, self.reserve, self.talon[:dealt], free, goal, digger)
        game.start = game.settled(self.start(game))
        return game

    def start(self, game: PairsGame) -> Position:
        return game.held(self._position, len(self.state.waste))

    def moves(self, line: Line, *, shortened: bool = True) -> tuple[Move, ...]:
        """The real moves for a line of the exact game, or of the twin game where that is exact."""
        writer = self._writer()
        writer.follow(line)
        if shortened:
            writer.shorten()
        return self.written(writer)

    def written(self, writer: LineWriter) -> tuple[Move, ...]:
        by_code = _moves_by_code(self.state.base)
        return tuple([by_code[code] for code in writer.moves()])

    def reread(self, moves: Iterable[Move]) -> LineWriter:
        """A writer that holds these moves, which must be legal."""
        codes = {move: code for code, move in enumerate(_moves_by_code(self.state.base))}
        writer = self._writer()
        writer.read([codes[move] for move in moves])
        return writer

    def _writer(self) -> LineWriter:
        game = self.game(LayoutGame)
        return LineWriter(game, self.piles, self.start(game))
