"""A state of the engine in the kernel's terms, and a line of the kernel in the engine's."""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import chain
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
from cardproof.solver.pairs.numbering import numbered, position_of
from cardproof.solver.pairs.packing import SUITS
from cardproof.solver.search.game import Line, Position

GameType = TypeVar("GameType", bound=PairsGame)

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


@cache
def _numbers(base: int) -> tuple[int, ...]:
    return tuple(map(card_numbers(base).__getitem__, PACK))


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
        self._base, foundations, tableau, reserve, stock, waste, _ = state._layout
        self.reserve, self.talon, *piles = numbered(
            (reserve, waste + stock[::-1], *foundations, *tableau), _numbers(self._base)
        )
        self.piles = piles[SUITS:]
        self._position = position_of(self.piles, piles[:SUITS], len(reserve))
        self._whole_game: PairsGame | None = None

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
        rules, has_free_cards = self.state.rules, dealt < len(self.talon)
        used = _reductions(
            rules, wanted, kind is TwinGame, has_free_cards, for_payout or goal != PACK_SIZE
        )
        digger = Digger(self.reserve, self.talon) if Reduction.DIGGING in used else None
        game = kind(rules, used, self.reserve, self.talon[:dealt], self.talon[dealt:], goal, digger)
        game.start = game.settled(self.start(game))
        if not has_free_cards:
            self._whole_game = game  # a writer reads only what no search changes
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
        return tuple(writer.moves(_moves_by_code(self._base)))

    def reread(self, moves: Iterable[Move]) -> LineWriter:
        """A writer that holds these moves, which must be legal."""
        codes = {move: code for code, move in enumerate(_moves_by_code(self._base))}
        writer = self._writer()
        writer.read([codes[move] for move in moves])
        return writer

    def _writer(self) -> LineWriter:
        game = self._whole_game or self.game(LayoutGame)
        return LineWriter(game, self.piles, self.start(game))
