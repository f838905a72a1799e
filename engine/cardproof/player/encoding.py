"""A view in the kernel's terms, and a line of the kernel in the engine's."""

from collections.abc import Iterable
from functools import cache
from itertools import chain

from cardproof.canfield.moves import DEAL, REDEAL, TO_FOUNDATION, TO_TABLEAU, Move
from cardproof.canfield.transition import Layout, Refusal, step
from cardproof.canfield.view import SeenPile, View, layout_of
from cardproof.cards import PACK, Card
from cardproof.errors import InvalidInputError, quoted
from cardproof.player.kernel import board as kernel
from cardproof.player.kernel.board import Board, Step
from cardproof.player.scopes import family_of
from cardproof.solver.pairs.encoding import card_numbers
from cardproof.solver.pairs.packing import FOUNDATION, SPACE


def require_supported(view: View) -> None:
    if not isinstance(view, View):
        raise InvalidInputError(
            f"a fair player takes a View, not {quoted(view)}; use canfield.View.of(start, moves)"
        )
    family_of(view.rules)


def lay_out(view: View, board: Board) -> None:
    numbers = card_numbers(view.base)

    def numbered(pile: SeenPile) -> list[int | None]:
        return [None if card is None else numbers[card] for card in pile]

    board.set_rules(view.rules)
    board.lay_out(
        [numbers[card] for card in chain(*view.foundations)],
        [[numbers[card] for card in pile] for pile in view.tableau],
        numbered(view.reserve),
        numbered(view.waste + view.stock[::-1]),
        len(view.waste),
        view.redeals,
    )


def engine_moves(view: View, steps: Iterable[Step]) -> tuple[Move, ...]:
    """The moves of a line, with the deals that it needs. The engine plays each."""
    layout, moves = layout_of(view), []
    for each in steps:
        while True:
            move = _next_move(layout, each)
            parts = step(view.rules, layout, move)
            assert not isinstance(parts, Refusal), f"the player chose the illegal move {move}"
            after = Layout(*parts)
            shows_a_card = move is DEAL and None in after.waste[len(layout.waste) :]
            layout = after
            moves.append(move)
            if move.card is not None or shows_a_card:
                break
    return tuple(moves)


def _next_move(layout: Layout, wanted: Step) -> Move:
    """The wanted move, or else a deal or redeal on the way to it."""
    number, target = wanted
    if number != kernel.DEAL:
        cards = _cards_by_number(layout.base)
        card = cards[number]
        if card not in layout.stock and card not in layout.waste[:-1]:
            if target == FOUNDATION:
                return TO_FOUNDATION[card]
            top = () if target == SPACE else (cards[target],)
            return TO_TABLEAU[card][[pile[-1:] for pile in layout.tableau].index(top)]
    return DEAL if layout.stock else REDEAL


@cache
def _cards_by_number(base: int) -> tuple[Card, ...]:
    return tuple(sorted(PACK, key=card_numbers(base).__getitem__))
