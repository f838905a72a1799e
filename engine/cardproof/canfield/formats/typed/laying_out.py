"""From each pile's tokens to its cards: the right way up, and with those that go unsaid."""

from collections.abc import Iterator
from itertools import chain
from typing import Final

from cardproof.canfield.formats.piles import Piles, Placed
from cardproof.canfield.formats.typed.deal_grammar import Token, base_rank_in, placed_cards, refuse
from cardproof.canfield.formats.typed.remarks import Remarks, kind_of, puts_top_first
from cardproof.canfield.formats.typed.text import warn
from cardproof.canfield.formats.typed.vocabulary import ORDERS, PILES, number_in
from cardproof.canfield.moves import PILE_NAMES
from cardproof.canfield.reasons import foundation_card
from cardproof.canfield.rules import Rules
from cardproof.canfield.transition import PACK_SIZE, base_cards, height
from cardproof.cards import UNSEEN, Suit
from cardproof.errors import InvalidInputError, quoted

_Cards = dict[str, list[Placed]]
_NOT_LISTED: Final = Placed(None, "a place that is not listed")
_MOST_SHOWING: Final = {"reserve": 1, "stock": 0, "waste": 3}


def piles_of(remarks: Remarks) -> Piles:
    cards: _Cards = {name: [] for name in (*PILES, *PILE_NAMES)}
    top_first, rules = {}, remarks.rules
    for name, tokens in remarks.under.items():
        cards[name], top_first[name] = _bottom_first(name, tokens, remarks)
    if base := _base_rank(remarks) or (rules.fixed_base if _missing(cards) else None):
        cards["foundations"] = _foundations(cards["foundations"], base, rules)
    if _missing(cards) > 1:
        _add_unlisted(cards, rules, has_base=bool(base))
    founded, reserve, stock, waste = (cards[it] for it in ("foundations", *_MOST_SHOWING))
    piles = Piles(founded, _tableau(cards, rules), reserve, stock, waste, remarks.redeals())
    remarks.check(piles, {name: top_first.get(name, False) for name in _MOST_SHOWING})
    return piles


def _bottom_first(name: str, tokens: list[Token], remarks: Remarks) -> tuple[list[Placed], bool]:
    """The cards, and whether they were listed from the top. By default, only the stock is."""
    tokens = list(_with_hidden_cards(tokens))
    cards = placed_cards(tokens)
    if name in ("foundations", "tableau"):
        return cards, False
    said = set(_top_is_first(name, tokens, len(cards))) if len(cards) > 1 else set()
    if len(said) > 1:
        refuse(tokens[0], f"it is unclear which end of the {name} pile is its top")
    is_top_first = said.pop() if said else remarks.top_is_first(kind_of(name))
    if is_top_first is None:
        seen = [at for at, (card, _) in enumerate(cards) if card]
        is_top_first = name == "stock" or (seen == [0] and len(cards) > 1)
    if is_top_first:
        cards.reverse()
    sizes = [number_in(token.text) for token in tokens if token.kind in ("size", "number")]
    if len(sizes) == 1 and len(cards) <= _MOST_SHOWING.get(name, -1):
        cards[:0] = [_NOT_LISTED] * (min(sizes[0], PACK_SIZE) - len(cards))
    return cards, is_top_first


def _with_hidden_cards(tokens: list[Token]) -> Iterator[Token]:
    """`12 face down` stands for that many, unless they are listed too."""
    listed = sum(token.kind == "card" for token in tokens)
    for token in tokens:
        if token.kind == "hidden" and listed < max(count := number_in(token.text), 2):
            yield from [token._replace(kind="card", text=UNSEEN)] * count
        else:
            yield token


def _top_is_first(name: str, tokens: list[Token], size: int) -> Iterator[bool]:
    passed, has_hidden = 0, any(token.kind == "hidden" for token in tokens)
    for token in tokens:
        passed += token.kind == "card"
        # Before every card, `face up` may be said of the whole pile.
        shows = token.kind == "face_up" and name in ("reserve", "waste") and (passed or has_hidden)
        if token.kind in ORDERS:
            yield puts_top_first(token, name)
        elif shows or token.kind in ("top", "bottom"):
            if 1 < passed < size - 1:
                refuse(token, f"{quoted(token.text)} stands in the middle of a pile")
            yield (passed <= 1) == (token.kind != "bottom")


def _missing(cards: _Cards) -> int:
    return PACK_SIZE - sum(map(len, cards.values()))


def _add_unlisted(cards: _Cards, rules: Rules, *, has_base: bool) -> None:
    """A new deal has a whole reserve under its top card, and what is left over is the stock."""
    up, reserve = [card for card, _ in cards["foundations"] if card], cards["reserve"]
    if not has_base and len({it.suit for it in up}) == len(up) and len({it.rank for it in up}) > 1:
        raise InvalidInputError(
            "the foundations show only their tops; add a line like Base rank: 2"
        )
    in_tableau = sum(len(cards[name]) for name in ("tableau", *PILE_NAMES))
    is_new = len(up) == base_cards(rules) and in_tableau == rules.piles
    if is_new and [bool(card) for card, _ in reserve] in ([True], [False, True]):
        reserve[:0] = [_NOT_LISTED] * (rules.reserve_size - len(reserve))
    if (missing := _missing(cards)) > 1 and [card for card, _ in cards["stock"]] in ([], [None]):
        cards["stock"] += [_NOT_LISTED] * missing
        if not is_new:
            warn(f"{missing} cards are not listed, and are taken to be in the stock, unseen")


def _tableau(cards: _Cards, rules: Rules) -> list[list[Placed]]:
    names, dealt, reserve = PILE_NAMES[: rules.piles], rules.reserve_size, len(cards["reserve"])
    each = [cards[name] for name in names]
    if not (together := cards["tableau"]):
        return each
    is_one_each = not any(each) and len(together) == rules.piles
    if not is_one_each or reserve != dealt:
        recount = f", or for a new deal give the reserve {dealt} cards, not {reserve}"
        raise InvalidInputError(
            f"{together[0].place}: it is unclear how these cards make {rules.piles} tableau piles; "
            f"name the piles {names[0]} to {names[-1]}{recount if is_one_each else ''}"
        )
    return [[card] for card in together]


def _base_rank(remarks: Remarks) -> int | None:
    asides = (row.tokens for row in remarks.rows if not (row.line.is_comment or remarks.is_pack))
    tokens = chain(*asides, *remarks.under.values())
    ranks = {base_rank_in(token) for token in tokens if token.kind == "base_rank"}
    name = ""
    for token in remarks.under.get("foundations", []):
        name = token.text.lower() if token.kind in PILES else name
        if name in ("base", "starter"):
            ranks.update(card.rank for card, _ in placed_cards([token]) if card is not None)
    if len(ranks) > 1:
        raise InvalidInputError("the file gives more than one base rank")
    return ranks.pop() if ranks else None


def _foundations(listed: list[Placed], base: int, rules: Rules) -> list[Placed]:
    """A foundation's top card stands for those under it, and a fixed base goes without saying."""
    founded = [placed for placed in listed if placed.card is None]
    for suit in Suit:
        places = {card: place for card, place in listed if card is not None and card.suit is suit}
        if not places and base == rules.fixed_base:
            places = {foundation_card(base, suit, 0): "on a foundation, by the rules"}
        if places:
            top = max(places, key=lambda card: height(card.rank, base))
            for level in range(height(top.rank, base) + 1):
                card = foundation_card(base, suit, level)
                founded.append(Placed(card, places.get(card, f"under {top}, {places[top]}")))
    return founded
