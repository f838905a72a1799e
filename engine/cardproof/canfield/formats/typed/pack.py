"""The pack file: 52 cards in dealing order, as people type them."""

import re
from collections.abc import Sequence
from itertools import chain

from cardproof.canfield.formats.piles import Piles, Placed, check_each_card_once
from cardproof.canfield.formats.typed.deal_grammar import Row, placed_cards
from cardproof.canfield.rules import FIELDS, Rules
from cardproof.canfield.state import State
from cardproof.canfield.transition import PACK_SIZE, base_cards, stock_size
from cardproof.cards import Suit
from cardproof.errors import InvalidInputError


def pack_piles(rows: Sequence[Row], rules: Rules) -> Piles:
    """Deal the cards, which are read row by row."""
    pack = placed_cards(chain.from_iterable(row.tokens for row in rows))
    if all(card is not None for card, _ in pack):
        check_each_card_once(pack)
    elif len(pack) != PACK_SIZE:
        raise InvalidInputError(f"{len(pack)} cards, seen or not, where {PACK_SIZE} are needed")
    if _is_in_columns([row for row in rows if row.of("card")], rules):
        raise InvalidInputError(
            "the cards seem to be in a column for each pile; "
            "name the columns in a header, such as Reserve,Base,Piles,Stock"
        )
    size = rules.reserve_size
    bases, others = _bases_taken_out(pack, rules)
    tableau, stock = others[size:][: rules.piles], others[size:][rules.piles :]
    return Piles(bases, [[card] for card in tableau], others[:size], stock[::-1], [])


def _bases_taken_out(pack: list[Placed], rules: Rules) -> tuple[list[Placed], list[Placed]]:
    if rules.fixed_base is None:
        turn = rules.reserve_size
        return [pack[turn]], pack[:turn] + pack[turn + 1 :]
    bases = [each for each in pack if each.card and each.card.rank == rules.fixed_base]
    if len(bases) < len(Suit):
        rule = FIELDS["fixed_base"].words[rules.fixed_base]
        raise InvalidInputError(f"under these rules {rule}, so the pack must show all four")
    return bases, [each for each in pack if each not in bases]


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
