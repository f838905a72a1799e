"""The pack file: 52 cards in dealing order, as people type them."""

import re
from collections.abc import Sequence
from itertools import accumulate, chain, islice, permutations
from typing import Final

from cardproof.canfield.formats.piles import check_each_card_once
from cardproof.canfield.formats.typed.board import Entry
from cardproof.canfield.formats.typed.deal_grammar import Row, Token, placed_cards
from cardproof.canfield.formats.typed.text import warn
from cardproof.canfield.rules import FIELDS, Rules
from cardproof.canfield.state import State
from cardproof.canfield.transition import PACK_SIZE, base_cards, stock_size
from cardproof.cards import Suit
from cardproof.errors import InvalidInputError

_Cards = list[Token]
_SHORT_ROW: Final = 5


def pack_entries(rows: Sequence[Row], rules: Rules, *, is_labelled: bool) -> list[Entry]:
    """Deal the cards, which are read row by row."""
    pack = placed_cards(chain.from_iterable(row.tokens for row in rows), in_pack=True)
    lines = [cards for row in rows if (cards := row.of("card"))]
    sizes = {"reserve": rules.reserve_size, "foundations": base_cards(rules)}
    sizes |= {"tableau": rules.piles, "stock": stock_size(rules)}
    pairs = zip(chain(*lines), pack, strict=True)
    bases = [token for token, (card, _) in pairs if card and card.rank == rules.fixed_base]
    if rules.fixed_base and not bases and len(pack) == PACK_SIZE - len(Suit):
        del sizes["foundations"]
    elif all(card is not None for card, _ in pack):
        check_each_card_once(pack)
    elif len(pack) != PACK_SIZE:
        raise InvalidInputError(f"{len(pack)} cards, seen or not, where {PACK_SIZE} are needed")
    elif rules.fixed_base and len(bases) < len(Suit):
        rule = FIELDS["fixed_base"].words[rules.fixed_base]
        raise InvalidInputError(f"under these rules {rule}, so the pack must show all four")
    if _is_in_columns([row for row in rows if row.of("card")], rules):
        raise InvalidInputError(
            "the cards seem to be in a column for each pile; "
            "name the columns in a header, such as Reserve,Base,Piles,Stock"
        )
    if not (piles := _as_rows_show(lines, sizes, bases)):
        if not is_labelled:
            _warn_of_uneven_rows(lines, sizes)
        others = (token for token in chain(*lines) if token not in bases)
        piles = {
            kind: bases if kind == "foundations" and bases else list(islice(others, size))
            for kind, size in sizes.items()
        }
    return [(it[0]._replace(kind=kind, text=kind), it) for kind, it in piles.items()]


def _as_rows_show(lines: list[_Cards], sizes: dict[str, int], bases: _Cards) -> dict[str, _Cards]:
    """The piles, if each but the stock has a row to itself, in any order."""
    for order in permutations(sizes):
        start = order.index("stock")
        stop = len(lines) - len(order[start + 1 :])
        parts = [*lines[:start], list(chain(*lines[start:stop])), *lines[stop:]]
        if list(map(len, parts)) == [sizes[kind] for kind in order]:
            piles = dict(zip(order, parts, strict=True))
            if not bases or piles["foundations"] == bases:
                return piles
    return {}


def _warn_of_uneven_rows(lines: list[_Cards], sizes: dict[str, int]) -> None:
    *widths, last = map(len, lines)
    is_uneven = min(widths, default=0) <= _SHORT_ROW or sizes["stock"] in widths
    ends_met = set(accumulate(widths)) & set(accumulate(sizes.values()))
    if widths and is_uneven and max(*widths, last) >= sizes["reserve"] and len(ends_met) < 2:
        warn(
            f"line {lines[0][0].line}: the rows' lengths suggest other piles, but the cards are "
            f"dealt to the {', '.join(sizes)}, in that order; name each row, as in Reserve: JS TD"
        )


def _is_in_columns(rows: Sequence[Row], rules: Rules) -> bool:
    """The rows have the outline of piles of unequal height, side by side."""
    widths = [len(row.of("card")) for row in rows]
    if (
        len(widths) == stock_size(rules)
        and sum(width > 1 for width in widths) == rules.reserve_size
    ):
        return True
    tapers = widths == sorted(widths, reverse=True) and len(set(widths)) > 2
    has_holes = any(re.search(r"(^|[,;\t]) *[,;\t] *\w", row.line.bare) for row in rows)
    return len(widths) >= rules.reserve_size and tapers and has_holes


def format_pack(state: State) -> str | None:
    """The pack that deals this position, or None if it is not an opening position."""
    rules = state.rules
    sizes = [len(pile) for pile in (state.reserve, state.stock, *state.tableau)]
    if sizes != [rules.reserve_size, stock_size(rules), *[1] * rules.piles] or state.redeals:
        return None
    turned = state.stock[::-1]
    rows = (
        (state.reserve, "reserve, bottom first"),
        (sum(state.foundations, ()), "base card" if base_cards(rules) == 1 else "base cards"),
        (sum(state.tableau, ()), f"piles 1 to {rules.piles}"),
        (turned[:12], "stock, in the order it is turned"),
        (turned[12:24], ""),
        (turned[24:36], ""),
        (turned[36:], ""),
    )
    width = max(40, 3 * rules.reserve_size + 1)
    return "".join(
        f"{' '.join(map(str, cards)):{width}}{note and '# ' + note}".rstrip() + "\n"
        for cards, note in rows
        if cards
    )
