"""When a game is as good as over. Both answers come from a view, so neither gives a card away."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import Final

from cardproof.canfield import Move, Rules, View
from cardproof.canfield.moves import DEAL, REDEAL, TO_FOUNDATION, TO_TABLEAU
from cardproof.canfield.transition import Layout, Refusal, founded, in_view, is_won, step
from cardproof.canfield.view import SeenPile, layout_of
from cardproof.cards import Card

_MOST_POSITIONS: Final = 500


def finishing_moves(view: View) -> tuple[Move, ...]:
    """A win that only deals and sends cards up, if every card is known and that is enough."""
    if view.unseen:
        return ()
    rules, layout = view.rules, layout_of(view)
    moves: list[Move] = []
    met = set()
    while not is_won(layout):
        tops = (TO_FOUNDATION[pile[-1]] for pile in in_view(rules, layout) if pile)
        first = next(_legal(rules, layout, (*tops, DEAL, REDEAL)), None)
        if first is None or layout in met:
            return ()
        met.add(layout)
        move, layout = first
        moves.append(move)
    return tuple(moves)


def is_seen_to_be_stuck(view: View) -> bool:
    """No card can be played, and no deal shows a new one. So saying it gives no card away."""
    waste_sizes = set()
    while len(view.waste) not in waste_sizes and (moves := view.legal_moves()):
        if any(move.card is not None for move in moves) or view.turns_up(moves[0]):
            return False
        waste_sizes.add(len(view.waste))
        view = view.apply(moves[0])
    return not view.is_won


@lru_cache(maxsize=1)  # it is asked each time that the screen is drawn
def only_pointless_moves(view: View) -> bool | None:
    """Whether no series of moves sends a card up or shows an unseen one; None if too hard to tell.

    Until an unseen card shows, the legal moves are the same wherever such cards lie. So if this
    is true, the game's money is final.
    """
    start = layout_of(view)
    waiting, met = deque([start]), {_unordered(start)}
    for _ in range(_MOST_POSITIONS):
        for after in _onward(view, waiting.popleft()):
            face_up: SeenPile = after.reserve[-1:] + _shown_waste(view, after)
            if founded(after) > view.foundation_cards or None in face_up:
                return False
            if (key := _unordered(after)) not in met:
                met.add(key)
                waiting.append(after)
        if not waiting:
            return not view.is_won
    return None


def _shown_waste(view: View, layout: Layout) -> SeenPile:
    return layout.waste if view.sees == "all" else layout.waste[-1:]


def _onward(view: View, layout: Layout) -> Iterator[Layout]:
    """The layouts after one card's move. A deal matters only to the waste, so it goes with that.

    Dealing stops at an unseen card, and yields that layout too.
    """
    rules = view.rules
    reserve, _waste, *others = in_view(rules, layout)
    yield from _after_playing(rules, layout, chain(reserve, *others))
    dealt = set()
    while layout not in dealt:
        dealt.add(layout)
        if None in _shown_waste(view, layout):
            yield layout
            return
        yield from _after_playing(rules, layout, layout.waste[-1:])
        _, layout = next(_legal(rules, layout, (DEAL, REDEAL)), (None, layout))


def _after_playing(rules: Rules, layout: Layout, cards: Iterable[Card]) -> Iterator[Layout]:
    moves = (move for card in cards for move in (TO_FOUNDATION[card], *TO_TABLEAU[card]))
    return (after for _, after in _legal(rules, layout, moves))


def _legal(rules: Rules, layout: Layout, moves: Iterable[Move]) -> Iterator[tuple[Move, Layout]]:
    for move in moves:
        if not isinstance(after := step(rules, layout, move), Refusal):
            yield move, Layout(*after)


def _unordered(layout: Layout) -> object:
    """No rule tells one tableau pile from another."""
    return layout._replace(tableau=()), frozenset(layout.tableau)
