"""The board: cards under the names of their piles, in labelled rows or in columns."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from itertools import chain, takewhile
from typing import Final

from cardproof.canfield.formats.spellings import pile_spelled
from cardproof.canfield.formats.typed.deal_grammar import (
    Row,
    Token,
    check_numbers_rise,
    refuse,
)
from cardproof.canfield.formats.typed.vocabulary import NOTES, PILES
from cardproof.canfield.moves import PILE_NAMES
from cardproof.canfield.rules import Rules
from cardproof.canfield.transition import stock_size
from cardproof.errors import quoted

Entry = tuple[Token, list[Token]]
"""A name, and the tokens that it stands over."""


_STOCK_AND_WASTE: Final = ({"hand", "deck"}, {"hand", "talon"}, {"stock", "talon"})


def board_entries(rows: Sequence[Row]) -> list[Entry]:
    """Labelled rows, among which the tableau may stand in columns, as it lies on the table."""
    at = next((n for n, row in enumerate(rows) if heads_tableau(row)), len(rows))
    below = list(takewhile(lambda row: not row.of(*PILES), rows[at + 1 :]))
    if not below:
        return _labelled(rows)
    return _labelled([*rows[:at], *rows[at + 1 + len(below) :]]) + column_entries(rows[at], below)


def heads_tableau(row: Row) -> bool:
    return len(row.of("pile")) > 2 and not row.of("card", "word")


def _labelled(rows: Sequence[Row]) -> list[Entry]:
    """Each name stands before its cards; or else every line ends with the name for its cards."""
    kinds = [[token.kind for token in row.of("card", *PILES)] for row in rows]
    names_trail = next(chain(*kinds), "") == "card" or all(
        row[0] == "card" != row[-1] for row in kinds if "card" in row
    )
    entries: list[Entry] = []
    for row in rows:
        tokens, names = row.tokens, row.of(*PILES)
        if len(names) == 1 and (names_trail or row.of("card", *PILES)[0] == names[0]):
            tokens = [*names, *(token for token in tokens if token.kind not in PILES)]
        elif names_trail and (cards := row.of("card")):
            refuse(cards[0], f"it is unclear which pile {cards[0].text} is in; name every pile")
        for token in tokens:
            if token.kind in PILES:
                entries.append((token, []))
            elif entries:
                entries[-1][1].append(token)
    return entries


def column_entries(header: Row, rows: Sequence[Row]) -> list[Entry]:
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
    entries: list[Entry] = []
    columns: dict[int, list[Token]] = {column: [] for column in heads}
    for cells in table:
        for column, cell in cells.items():
            columns.setdefault(column, []).extend(cell)
    name = None
    for column, below in sorted(columns.items()):
        head = heads.get(column, [])
        names = [token for token in head if token.kind in PILES]
        if len(names) > 1:
            refuse(names[1], "two piles are named over one column")
        name = names[0] if names else None if head else name
        cards = [token for token in below if token.kind == "card"]
        if name is None and cards:
            refuse(cards[0], f"{cards[0].text} is in a column that names no pile")
        if name is not None:
            if cards and entries and key_of(entries[-1][0]) == key_of(name):
                earlier = [token for token in entries[-1][1] if token.kind == "card"]
                if earlier and earlier[-1].line > cards[0].line:
                    refuse(name, f"{name.text} fills several rows and columns, in no clear order")
            entries.append((name, [token for token in head if token.kind in NOTES] + below))
            if stray := next((token for token in head if token.kind == "word"), None):
                refuse(stray, f"it is unclear what {quoted(stray.text)} says about {name.text}")
    filled = {key_of(name) for name, tokens in entries if any(t.kind == "card" for t in tokens)}
    if len(filled) == 1:
        refuse(header.tokens[0], "these piles are named, but the cards are not in their columns")
    return entries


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
        if token.kind in NOTES and heads:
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


def key_of(name: Token) -> str:
    return f"T{pile_spelled(name.text[-1]) + 1}" if name.kind == "pile" else name.kind


def tokens_by_pile(entries: Sequence[Entry], rules: Rules) -> dict[str, list[Token]]:
    """Each pile's names and what stands under them, with `T1` for the first tableau pile."""
    under: dict[str, list[Token]] = {}
    previous, meanings = "", _older_names(entries, rules)
    for name, tokens in entries:
        word = name.text.lower()
        name = name._replace(kind=meanings.get(word, name.kind))
        if name.kind == "pile" and key_of(name) not in PILE_NAMES[: rules.piles]:
            refuse(name, f"there is no {name.text}; the tableau has {rules.piles} piles")
        earlier = under.setdefault(key_of(name), [])
        if any(token.kind == "card" for token in tokens):
            is_new = word != previous and name.kind != "foundations"
            if is_new and any(token.kind == "card" for token in earlier):
                cause = "names a pile that already has its cards; write Reserve, Stock and Waste"
                refuse(name, f"{quoted(name.text)} {cause}")
            previous = word
        earlier += [name, *tokens]
    return under


def _older_names(entries: Sequence[Entry], rules: Rules) -> dict[str, str]:
    """The article's stock is the reserve, its hand the stock, and its deck the waste."""
    kinds, cards = {name.kind for name, _ in entries}, Counter[str]()
    for name, tokens in (entry for entry in entries if entry[0].kind == "stock"):
        cards[name.text.lower()] += sum(token.kind == "card" for token in tokens)
    is_small = "stock" in cards and cards["stock"] <= rules.reserve_size
    is_apart = "hand" in cards or cards.total() > stock_size(rules)
    meanings = {"stock": "reserve"} if is_small and is_apart and "reserve" not in kinds else {}
    others = cards.keys() - meanings.keys()
    if (meanings or "reserve" in kinds) and "waste" not in kinds and others in _STOCK_AND_WASTE:
        meanings[(others & {"deck", "talon"}).pop()] = "waste"
    return meanings
