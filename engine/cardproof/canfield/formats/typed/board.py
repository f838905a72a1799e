"""The board: cards under the names of their piles, in labelled rows or in columns."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Final

from cardproof.canfield.formats.piles import Piles, Placed
from cardproof.canfield.formats.spellings import pile_spelled, rank_spelled
from cardproof.canfield.formats.typed.deal_grammar import (
    NAMES,
    Row,
    Token,
    check_numbers_rise,
    placed_cards,
    refuse,
)
from cardproof.canfield.moves import PILE_NAMES, PILES
from cardproof.canfield.reasons import foundation_card
from cardproof.canfield.rules import Rules
from cardproof.canfield.transition import height
from cardproof.cards import Suit
from cardproof.errors import InvalidInputError, quoted

_Entry = tuple[Token, list[Token]]
"""A name, and the tokens that it stands over."""

_ENDS: Final = ("top", "bottom", "top_first", "top_last")


def labelled_piles(rows: Sequence[Row], rules: Rules) -> Piles:
    """Each name stands before its cards; or else every line ends with the name for its cards."""
    kinds = [[token.kind for token in row.of("card", *NAMES)] for row in rows]
    names_trail = next(chain(*kinds), "") == "card" or all(
        row[0] == "card" != row[-1] for row in kinds if "card" in row
    )
    entries: list[_Entry] = []
    for row in rows:
        tokens, names = row.tokens, row.of(*NAMES)
        if len(names) == 1 and (names_trail or row.of("card", *NAMES)[0] == names[0]):
            tokens = [*names, *(token for token in tokens if token.kind not in NAMES)]
        elif names_trail and (cards := row.of("card")):
            refuse(cards[0], f"it is unclear which pile {cards[0].text} is in; name every pile")
        for token in tokens:
            if token.kind in NAMES:
                entries.append((token, []))
            elif entries:
                entries[-1][1].append(token)
    return _piles(entries, rows, rules)


def column_piles(header: Row, rows: Sequence[Row], rules: Rules) -> Piles:
    """Each column is read downwards. A name also covers the blank header cells to its right."""
    cuts = re.findall(r"[,;\t|]", re.sub(r'"[^"]*"|\([^()]*\)', "", header.line.text))
    if cuts:
        delimiter = max(cuts, key=cuts.count)
        heads = _cells(header, delimiter)
        table = [_cells(row, delimiter) for row in rows]
    else:
        heads = _aligned_heads(header)
        table = [_aligned_cells(row, heads) for row in rows]
    check_numbers_rise(token for row in rows for token in row.tokens[:1])
    entries: list[_Entry] = []
    columns: dict[int, list[Token]] = {column: [] for column in heads}
    for cells in table:
        for column, cell in cells.items():
            columns.setdefault(column, []).extend(cell)
    name = None
    for column, below in sorted(columns.items()):
        head = heads.get(column, [])
        names = [token for token in head if token.kind in NAMES]
        if len(names) > 1:
            refuse(names[1], "two piles are named over one column")
        name = names[0] if names else None if head else name
        cards = [token for token in below if token.kind == "card"]
        if name is None and cards:
            refuse(cards[0], f"{cards[0].text} is in a column that names no pile")
        if name is not None:
            if cards and entries and _key(entries[-1][0]) == _key(name):
                earlier = [token for token in entries[-1][1] if token.kind == "card"]
                if earlier and earlier[-1].line > cards[0].line:
                    refuse(name, f"{name.text} fills several rows and columns, in no clear order")
            entries.append((name, [token for token in head if token.kind in _ENDS] + below))
            if stray := next((token for token in head if token.kind == "word"), None):
                refuse(stray, f"it is unclear what {quoted(stray.text)} says about {name.text}")
    filled = {_key(name) for name, tokens in entries if any(t.kind == "card" for t in tokens)}
    if len(filled) == 1:
        refuse(header.tokens[0], "these piles are named, but the cards are not in their columns")
    return _piles(entries, [header, *rows], rules)


def _cells(row: Row, delimiter: str) -> dict[int, list[Token]]:
    found = re.finditer(rf'"[^"]*"|\([^()]*\)|([{delimiter}])', row.line.text)
    cuts = [match.start() for match in found if match[1]]
    cells: dict[int, list[Token]] = {}
    for token in row.tokens:
        cells.setdefault(bisect(cuts, token.start), []).append(token)
    return cells


def _aligned_heads(header: Row) -> dict[int, list[Token]]:
    heads: list[list[Token]] = []
    for token in header.tokens:
        if token.kind in _ENDS and heads:
            heads[-1].append(token)
        else:
            heads.append([token])
    return dict(enumerate(heads))


def _aligned_cells(row: Row, heads: dict[int, list[Token]]) -> dict[int, list[Token]]:
    """Where only spaces part the columns, each card must stand under a name."""
    cards = [token for token in row.tokens if token.kind != "number"]
    if len(cards) == len(heads):
        return {column: [card] for column, card in enumerate(cards)}
    cells: dict[int, list[Token]] = {}
    for card in cards:
        over = [n for n, head in heads.items() if head[0].start < card.end]
        over = [n for n in over if card.start < heads[n][-1].end]
        if len(over) != 1 or over[0] in cells:
            refuse(
                card,
                f"it is unclear which column {quoted(card.text)} is in; "
                "line the cards up under the names, or put commas between the columns",
            )
        cells[over[0]] = [card]
    return cells


def _key(name: Token) -> str:
    if name.kind != "pile":
        return name.kind
    if (index := pile_spelled(name.text[-1])) >= PILES:
        refuse(name, f"there is no {name.text}; the tableau has at most {PILES} piles")
    return PILE_NAMES[index]


def _piles(entries: Sequence[_Entry], rows: Sequence[Row], rules: Rules) -> Piles:
    under: dict[str, list[Token]] = {}
    previous = ""
    for name, tokens in entries:
        key, word = _key(name), name.text.lower()
        if key in PILE_NAMES[rules.piles :]:
            refuse(name, f"there is no {name.text}; the tableau has {rules.piles} piles")
        earlier = under.setdefault(key, [])
        if any(token.kind == "card" for token in tokens):
            is_new = word != previous and key != "foundations"
            if is_new and any(token.kind == "card" for token in earlier):
                refuse(name, f"{quoted(name.text)} names a pile that already has its cards")
            previous = word
        earlier += tokens
    piles = {key: _bottom_first(key, tokens) for key, tokens in under.items()}
    reserve = piles.get("reserve", [])
    return Piles(
        _foundations(piles.get("foundations", []), _base_rank(entries, rows)),
        _tableau(piles, len(reserve), rules),
        reserve,
        piles.get("stock", []),
        piles.get("waste", []),
    )


def _bottom_first(key: str, tokens: list[Token]) -> list[Placed]:
    """Unless it says otherwise, the stock is listed from its top and the rest from the bottom."""
    cards = placed_cards(tokens, allowing=(*_ENDS, "bracket", "base_rank"))
    said = set(_top_is_first(tokens, len(cards))) if len(cards) > 1 else set()
    if key in ("foundations", "tableau"):
        return cards
    if len(said) > 1:
        refuse(tokens[0], f"it is unclear which end of the {key} pile is its top")
    return cards[::-1] if (said.pop() if said else key == "stock") else cards


def _top_is_first(tokens: list[Token], size: int) -> Iterator[bool]:
    passed = 0
    for token in tokens:
        passed += token.kind == "card"
        if token.kind in ("top_first", "top_last"):
            yield token.kind == "top_first"
        elif token.kind in ("top", "bottom"):
            if 1 < passed < size - 1:
                refuse(token, f"{quoted(token.text)} stands in the middle of a pile")
            yield (passed <= 1) == (token.kind == "top")


def _tableau(piles: dict[str, list[Placed]], reserve_size: int, rules: Rules) -> list[list[Placed]]:
    names, dealt = PILE_NAMES[: rules.piles], rules.reserve_size
    each = [piles.get(name, []) for name in names]
    if not (together := piles.get("tableau")):
        return each
    is_one_each = not any(each) and len(together) == rules.piles
    if not is_one_each or reserve_size != dealt:
        recount = f", or for a new deal give the reserve {dealt} cards, not {reserve_size}"
        raise InvalidInputError(
            f"{together[0].place}: it is unclear how these cards make {rules.piles} tableau piles; "
            f"name the piles {names[0]} to {names[-1]}{recount if is_one_each else ''}"
        )
    return [[card] for card in together]


def _base_rank(entries: Sequence[_Entry], rows: Sequence[Row]) -> int | None:
    ranks: set[int] = {
        rank_spelled(re.split(r"\W", token.text)[-1])
        for row in rows
        for token in row.of("base_rank")
    }
    for name, tokens in entries:
        if name.text.lower() == "base":
            cards = placed_cards(token for token in tokens if token.kind == "card")
            ranks.update(card.rank for card, _ in cards if card is not None)
    if len(ranks) > 1:
        raise InvalidInputError("the file gives more than one base rank")
    return ranks.pop() if ranks else None


def _foundations(listed: list[Placed], base: int | None) -> list[Placed]:
    """Once the base rank is known, a foundation's top card stands for those under it."""
    if base is None:
        return listed
    founded = [placed for placed in listed if placed.card is None]
    for suit in Suit:
        places = {card: place for card, place in listed if card is not None and card.suit is suit}
        if places:
            top = max(places, key=lambda card: height(card.rank, base))
            for level in range(height(top.rank, base) + 1):
                card = foundation_card(base, suit, level)
                founded.append(Placed(card, places.get(card, f"under {top}, {places[top]}")))
    return founded
