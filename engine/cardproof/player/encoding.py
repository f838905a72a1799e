"""A view in the kernel's terms, and a line of the kernel in the engine's."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import cache
from itertools import chain
from typing import Final, cast

from cardproof.canfield.moves import DEAL, REDEAL, TO_FOUNDATION, TO_TABLEAU, Move
from cardproof.canfield.state import State, layout_after
from cardproof.canfield.transition import Layout, Pile, Refusal, step
from cardproof.canfield.view import SeenPile, View, dealt_blanks, layout_of
from cardproof.cards import PACK, Card, Suit
from cardproof.errors import InvalidInputError, quoted
from cardproof.player.kernel import board as kernel
from cardproof.player.kernel.board import FIRST_RESERVE_SLOT, Board, Step
from cardproof.player.scopes import family_of
from cardproof.solver.pairs.encoding import card_numbers
from cardproof.solver.pairs.packing import FOUNDATION, PILES, SPACE

_BY_LEVEL: Final = sorted(range(len(PACK)), key=lambda number: number % 13)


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
    board.sees_top = view.sees == "top" and view.rules.draw > 1
    board.lay_out(
        [numbers[card] for card in chain(*view.foundations)],
        [[numbers[card] for card in pile] for pile in view.tableau],
        numbered(view.reserve),
        numbered(view.waste + view.stock[::-1]),
        len(view.waste),
        view.redeals,
    )


def engine_moves(start: View | State, steps: Iterable[Step]) -> tuple[Move, ...]:
    """The moves of a line, with the deals that it needs. The engine plays each."""
    layout, moves = layout_of(start), []
    sees = start.sees if isinstance(start, View) else "all"
    for each in steps:
        while True:
            move = _next_move(layout, each)
            parts = step(start.rules, layout, move)
            assert not isinstance(parts, Refusal), f"the player chose the illegal move {move}"
            after = Layout(*parts)
            shows_a_card = move is DEAL and dealt_blanks(layout, after, sees)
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


def layout_at(view: View, board: Board) -> Layout:
    """The board's position, to which known cards have led from the view's."""
    cards, numbered = _cards_by_number(view.base), board.cards

    def in_slots(slots: Iterable[int]) -> Pile:
        seen = [None if board.unseen >> slot & 1 else cards[numbered[slot]] for slot in slots]
        return cast(Pile, tuple(seen))

    def in_pile(pile: int) -> Pile:
        downwards = [board.tops[pile]] if board.piles[pile] else []
        while downwards and downwards[-1] != board.bottoms[pile]:
            downwards.append(board.under(downwards[-1]))
        return tuple(cards[number] for number in reversed(downwards))

    founded = [cards[number] for number in _BY_LEVEL if board.founded >> number & 1]
    talon = [slot for slot in range(FIRST_RESERVE_SLOT) if board.talon >> slot & 1]
    waste = bisect_left(talon, board.cursor)
    return Layout(
        view.base,
        tuple(tuple([card for card in founded if card.suit is suit]) for suit in Suit),
        tuple(sorted(map(in_pile, range(PILES)), key=len, reverse=True))[: view.rules.piles],
        in_slots(range(FIRST_RESERVE_SLOT, board.reserve_slot() + 1)),
        in_slots(reversed(talon[waste:])),
        in_slots(talon[:waste]),
        board.all_redeals - board.spare,
    )


def kernel_steps(state: State, moves: Iterable[Move]) -> list[Step]:
    """The card moves of a line of the engine."""
    numbers, layout, steps = card_numbers(state.base), layout_of(state), []
    for move in moves:
        if move.card is not None:
            under = None if move.pile is None else layout.tableau[move.pile][-1:]
            target = FOUNDATION if under is None else numbers[under[0]] if under else SPACE
            steps.append((numbers[move.card], target))
        layout = layout_after(state.rules, layout, move)
    return steps
