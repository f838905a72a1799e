"""The deals and redeals that a card needs, for those who think in card moves alone."""

from collections.abc import Iterable, Iterator

from cardproof.canfield.moves import DEAL, REDEAL, Move
from cardproof.canfield.state import State
from cardproof.cards import Card
from cardproof.errors import IllegalMoveError


def deals_until(state: State, card: Card) -> list[Move] | None:
    """The fewest deals and redeals that leave the card on top of the waste, if any do."""
    moves: list[Move] = []
    waste_sizes = set()
    while card not in state.waste[-1:]:
        if len(state.waste) in waste_sizes:
            return None
        waste_sizes.add(len(state.waste))
        moves.append(DEAL if state.stock else REDEAL)
        try:
            state = state.apply(moves[-1])
        except IllegalMoveError:
            return None
    return moves


def deals_before(state: State, card: Card) -> list[Move]:
    """Those that a move of the card needs: none, unless dealing brings it to the top."""
    is_dealt = card in state.stock or card in state.waste
    return (deals_until(state, card) if is_dealt else None) or []


def dealing_late(state: State, moves: Iterable[Move]) -> Iterator[Move]:
    """A deal matters only to a card from the waste, so each waits for the next such card."""
    for move in moves:
        if move.card is not None:
            for each in *deals_before(state, move.card), move:
                state = state.apply(each)
                yield each
