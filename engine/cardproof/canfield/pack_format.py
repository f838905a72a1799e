"""The pack file: 52 cards in dealing order, as people type them."""

import re
from collections.abc import Sequence
from itertools import chain

from cardproof.canfield.deal_grammar import Row, placed_cards
from cardproof.canfield.moves import PILES
from cardproof.canfield.piles import Piles, check_each_card_once
from cardproof.canfield.state import State
from cardproof.canfield.transition import PACK_SIZE, RESERVE_SIZE, STOCK_SIZE
from cardproof.errors import InvalidInputError


def pack_piles(rows: Sequence[Row]) -> Piles:
    """Deal the cards, which are read row by row."""
    pack = placed_cards(chain.from_iterable(row.tokens for row in rows))
    if all(card is not None for card, _ in pack):
        check_each_card_once(pack)
    elif len(pack) != PACK_SIZE:
        raise InvalidInputError(f"{len(pack)} cards, seen or not, where {PACK_SIZE} are needed")
    if _is_in_columns([row for row in rows if row.of("card")]):
        raise InvalidInputError(
            "the cards seem to be in a column for each pile; "
            "name the columns in a header, such as Reserve,Base,Piles,Stock"
        )
    reserve, (base, *rest) = pack[:RESERVE_SIZE], pack[RESERVE_SIZE:]
    return Piles([base], [[card] for card in rest[:PILES]], reserve, rest[PILES:][::-1], [])


def _is_in_columns(rows: Sequence[Row]) -> bool:
    """The rows have the outline of piles of unequal height, side by side."""
    widths = [len(row.of("card")) for row in rows]
    if len(widths) == STOCK_SIZE and sum(width > 1 for width in widths) == RESERVE_SIZE:
        return True
    tapers = widths == sorted(widths, reverse=True) and len(set(widths)) > 2
    has_holes = any(re.search(r"(^|[,;\t]) *[,;\t] *\w", row.line.bare) for row in rows)
    return len(widths) >= RESERVE_SIZE and tapers and has_holes


def format_pack(state: State) -> str | None:
    """The pack that deals this position, or None if it is not an opening position."""
    sizes = [len(pile) for pile in (state.reserve, state.stock, *state.tableau)]
    if sizes != [RESERVE_SIZE, STOCK_SIZE, 1, 1, 1, 1]:
        return None
    turned = state.stock[::-1]
    rows = (
        (state.reserve, "reserve, bottom first"),
        (sum(state.foundations, ()), "base card"),
        (sum(state.tableau, ()), "piles 1 to 4"),
        (turned[:12], "stock, in the order it is turned"),
        (turned[12:24], ""),
        (turned[24:], ""),
    )
    return "".join(
        f"{' '.join(map(str, cards)):40}{note and '# ' + note}".rstrip() + "\n"
        for cards, note in rows
    )
