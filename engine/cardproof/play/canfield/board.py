"""The piles on the table."""

from collections.abc import Sequence
from math import ceil
from typing import Final

from cardproof.canfield import Move, State
from cardproof.canfield.drawing.text import pass_in_words
from cardproof.canfield.reasons import foundation_card
from cardproof.canfield.rules import counts_passes
from cardproof.canfield.transition import Pile
from cardproof.cards import Card, Suit
from cardproof.play import art, palette
from cardproof.play.art import CARD_HEIGHT, CARD_WIDTH
from cardproof.play.canfield.keys import (
    FOUNDATION_KEYS,
    RESERVE_KEY,
    TABLEAU_KEYS,
    WASTE_KEY,
    Grip,
    key_of,
    run_from,
    target_key,
)
from cardproof.play.canvas import Canvas, Spot
from cardproof.words import card_name

_OPEN_RESERVE_ROW: Final = 1
_UPPER_ROW: Final = 3
_LOWER_ROW: Final = 10
_TABLEAU_LEFT: Final = 33
_TABLEAU_STRIDE: Final = 12
_FAN_STRIDE: Final = 4


class Board:
    """Draws one position between the title bar and row `bottom`."""

    def __init__(
        self, canvas: Canvas, bottom: int, state: State, grip: Grip | None, hint: Sequence[Move]
    ) -> None:
        self._canvas, self._bottom, self._state = canvas, bottom, state
        self._left = art.left_edge(canvas)
        self._lit_cards: Pile = ()
        self._lit_keys = set(map(target_key, hint))
        shown = grip or next(iter(hint), None)
        if shown is not None and (lifted := shown.card) is not None:
            self._lit_cards = run_from(state, lifted)
            self._lit_keys.add(key_of(state, lifted))

    def draw(self) -> None:
        for suit in Suit:
            self._foundation(self._left + 1 + 8 * suit, suit)
        self._reserve(self._left + 1)
        self._stock(self._left + 9)
        self._waste(self._left + 17)
        if self._state.rules.open_reserve:
            self._open_reserve(self._left + 1)
        for index, pile in enumerate(self._state.tableau):
            x = self._left + _TABLEAU_LEFT + _TABLEAU_STRIDE * index
            self._tableau_pile(x, TABLEAU_KEYS[index], pile)

    def _foundation(self, x: int, suit: Suit) -> None:
        key, pile = FOUNDATION_KEYS[suit], self._state.foundations[suit]
        self._key(x + 2, _UPPER_ROW - 1, key)
        base = card_name(foundation_card(self._state.base, suit, 0))
        self._top_card(x, _UPPER_ROW, key, pile, when_empty=base)

    def _reserve(self, x: int) -> None:
        self._key(x + 2, _LOWER_ROW - 1, RESERVE_KEY)
        self._top_card(x, _LOWER_ROW, RESERVE_KEY, self._state.reserve)
        self._caption(x, "Reserve", self._state.reserve)

    def _open_reserve(self, x: int) -> None:
        """The cards under its top, in the order that they will come."""
        if buried := self._state.reserve[:-1]:
            x = self._canvas.write(x, _OPEN_RESERVE_ROW, "Next in reserve", palette.QUIET)
        for card in reversed(buried):
            style = palette.FACE + art.ink(card)
            x = self._canvas.write(x + 1, _OPEN_RESERVE_ROW, card_name(card), style)

    def _stock(self, x: int) -> None:
        self._key(x, _LOWER_ROW - 1, "space")
        if self._state.stock:
            art.draw_back(self._canvas, x, _LOWER_ROW, Spot("space"))
        else:
            again = any(move.kind == "redeal" for move in self._state.legal_moves())
            art.draw_space(self._canvas, x, _LOWER_ROW, "again" if again else "done", Spot("space"))
        self._caption(x, "Stock", self._state.stock)
        if counts_passes(self._state.rules):
            middle, y = x + CARD_WIDTH // 2, _LOWER_ROW + CARD_HEIGHT + 2
            self._canvas.centre(
                middle,
                y,
                f"pass {pass_in_words(self._state.rules, self._state.redeals)}",
                palette.QUIET,
            )

    def _waste(self, x: int) -> None:
        waste = self._state.waste
        self._key(x + 2, _LOWER_ROW - 1, WASTE_KEY)
        self._caption(x, "Waste", waste)
        for card in waste[-self._state.rules.draw : -1]:
            self._card(x, _LOWER_ROW, card, Spot(WASTE_KEY))
            x += _FAN_STRIDE
        self._top_card(x, _LOWER_ROW, WASTE_KEY, waste)

    def _tableau_pile(self, x: int, key: str, pile: Pile) -> None:
        rows = self._bottom - _UPPER_ROW
        self._canvas.fill(x, _UPPER_ROW, _TABLEAU_STRIDE, rows, palette.FELT, Spot(key))
        self._key(x + 4, _UPPER_ROW - 1, key)
        if not pile:
            art.draw_space(self._canvas, x + 2, _UPPER_ROW, spot=Spot(key))
        elif len(pile) - 1 + CARD_HEIGHT <= rows:
            for y, card in enumerate(pile, start=_UPPER_ROW):
                self._card(x + 2, y, card, Spot(key, card))
        else:
            self._long_pile(x, key, pile, rows)

    def _long_pile(self, x: int, key: str, pile: Pile, rows: int) -> None:
        """Names only, running down one column and on into the next, so that none is hidden."""
        columns = ceil(len(pile) / rows)
        width, stride, margin = {1: (7, 0, 2), 2: (5, 6, 0), 3: (3, 4, 0)}.get(columns, (3, 3, -1))
        for index, card in enumerate(pile):
            column, row = divmod(index, rows)
            is_lit = card in self._lit_cards
            style = (palette.LIT_FACE if is_lit else palette.FACE) + art.ink(card)
            name = card_name(card)
            if is_lit and len(name) < width:
                name = f"▸{name}"
            place = x + margin + column * stride, _UPPER_ROW + row
            self._canvas.write(*place, name.center(width), style, Spot(key, card))

    def _top_card(self, x: int, y: int, key: str, pile: Pile, when_empty: str = "") -> None:
        if pile:
            self._card(x, y, pile[-1], Spot(key))
        else:
            art.draw_space(self._canvas, x, y, when_empty, Spot(key))

    def _card(self, x: int, y: int, card: Card, spot: Spot) -> None:
        art.draw_card(self._canvas, x, y, card, spot, lit=card in self._lit_cards)

    def _key(self, x: int, y: int, key: str) -> None:
        art.draw_key(self._canvas, x, y, key, lit=key in self._lit_keys)

    def _caption(self, x: int, name: str, pile: Pile) -> None:
        middle, y = x + CARD_WIDTH // 2, _LOWER_ROW + CARD_HEIGHT
        self._canvas.centre(middle, y, name, palette.QUIET)
        self._canvas.centre(middle, y + 1, str(len(pile)), palette.QUIET)
