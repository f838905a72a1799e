"""A state of the engine in the kernel's terms, and a line of the kernel in the engine's."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import chain, pairwise
from typing import TypeVar

from cardproof.canfield.moves import DEAL, REDEAL, TO_FOUNDATION, TO_TABLEAU, Move
from cardproof.canfield.rules import Rules
from cardproof.canfield.state import State
from cardproof.canfield.transition import PACK_SIZE, STOCK_SIZE, height
from cardproof.cards import PACK, Card
from cardproof.certificate.reductions import BUILT_IN, Reduction, applicable, unsupported_setting
from cardproof.errors import InvalidInputError
from cardproof.solver.kernel.digging import Digger
from cardproof.solver.kernel.games import KernelGame, LayoutGame, TwinGame
from cardproof.solver.kernel.lines import LineWriter
from cardproof.solver.kernel.packing import (
    HEIGHT_BITS,
    details_of,
    with_crossed_pairs,
    with_waste_size,
)

Position = tuple[int, int, int, int]
Line = Sequence[tuple[int, int]]
GameType = TypeVar("GameType", bound=KernelGame)

_BITS = [1 << card for card in range(PACK_SIZE)]
_SWITCHES = (
    Reduction.SAFE_MOVES,
    Reduction.WIDER_SAFE_MOVES,
    Reduction.EMPTY_RESERVE,
    Reduction.DIGGING,
    Reduction.KNOTS,
)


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


def _named(is_used: Mapping[Reduction, bool]) -> frozenset[Reduction]:
    return BUILT_IN.union(filter(is_used.__getitem__, is_used))


@cache
def _allowed_switches(
    rules: Rules, forgets_layout: bool, has_free_cards: bool, goal: int
) -> tuple[bool, ...]:
    """Whether a game may use each of the switches."""
    shape = _named({Reduction.TWINS: forgets_layout, Reduction.AT_HAND: has_free_cards})
    _require_support(rules, shape)
    return tuple(switch in applicable(rules, goal - 1, shape) for switch in _SWITCHES)


def _require_support(rules: Rules, reductions: frozenset[Reduction] = BUILT_IN) -> None:
    if setting := unsupported_setting(rules, reductions):
        raise InvalidInputError(f"the solver does not support {setting}")


def reductions_in(
    game: KernelGame, *, uses_reach: bool, looks_ahead: bool = False
) -> frozenset[Reduction]:
    """The names of what a search of this game relies on."""
    return _named(
        {
            Reduction.REACH: uses_reach,
            Reduction.SAFE_MOVES: game.plays_safe,
            Reduction.WIDER_SAFE_MOVES: game.widens_safe,
            Reduction.TWINS: game.forgets_layout,
            Reduction.AT_HAND: game.free != 0,
            Reduction.EMPTY_RESERVE: game.stops_at_empty_reserve,
            Reduction.DIGGING: game.digger is not None,
            Reduction.KNOTS: game.finds_knots,
            Reduction.LOOKAHEAD: looks_ahead,
        }
    )


class Encoding:
    def __init__(self, state: State) -> None:
        _require_support(state.rules)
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
        *,
        dealt: int = STOCK_SIZE,
        goal: int = PACK_SIZE,
        plays_safe: bool = True,
        widens_safe: bool = False,
        stops_at_empty_reserve: bool = False,
        digs: bool = False,
        finds_knots: bool = False,
    ) -> GameType:
        """A game in which the talon's first `dealt` cards are dealt and the others are at hand.

        A switch is ignored where its reduction does not apply.
        """
        rules = self.state.rules
        may_play_safe, may_widen, may_stop, may_dig, may_find_knots = _allowed_switches(
            rules, kind is TwinGame, dealt < len(self.talon), goal
        )
        return kind(
            reserve=self.reserve,
            dealt=self.talon[:dealt],
            free=_as_set(self.talon[dealt:]),
            draw=rules.draw,
            redeals=rules.passes is None,
            groups=rules.groups,
            autofill=rules.autofill,
            tableau_to_space=rules.tableau_to_space,
            build_on_base=rules.build_on_base,
            plays_safe=plays_safe and may_play_safe,
            widens_safe=plays_safe and widens_safe and may_widen,
            finds_knots=finds_knots and may_find_knots and rules.build_on_base,
            goal=goal,
            stops_at_empty_reserve=stops_at_empty_reserve and may_stop,
            digger=Digger(self.reserve, self.talon) if digs and may_dig else None,
        )

    def start(self, game: KernelGame) -> Position:
        tableau, founded, bottoms, details = self._position
        if game.forgets_layout:
            details = with_crossed_pairs(details, 0)
        waste = min(len(self.state.waste), game.dealt.bit_count())
        return tableau, founded, bottoms, with_waste_size(details, waste)

    def moves(self, line: Line, *, shortened: bool = True) -> tuple[Move, ...]:
        """The real moves for a line of the exact game, or of the twin game where that is exact."""
        writer = self._writer()
        writer.follow(line)
        if shortened:
            writer.shorten()
        return self.written(writer)

    def written(self, writer: LineWriter) -> tuple[Move, ...]:
        return tuple(map(_moves_by_code(self.state.base).__getitem__, writer.moves()))

    def reread(self, moves: Iterable[Move]) -> LineWriter:
        """A writer that holds these moves, which must be legal."""
        codes = {move: code for code, move in enumerate(_moves_by_code(self.state.base))}
        writer = self._writer()
        writer.read([codes[move] for move in moves])
        return writer

    def _writer(self) -> LineWriter:
        game = self.game(LayoutGame)
        return LineWriter(game, self.piles, self.start(game))
