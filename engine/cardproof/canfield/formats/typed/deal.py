"""A typed deal: which of its text is a remark, and whether the rest is a pack or a board."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext, suppress
from itertools import accumulate, chain, islice
from typing import Final, get_args

from cardproof.canfield.formats.piles import Piles
from cardproof.canfield.formats.position import other_fields, position_piles
from cardproof.canfield.formats.spellings import FLAGS, SHORT_CARD
from cardproof.canfield.formats.typed.board import (
    Entry,
    board_entries,
    column_entries,
    heads_tableau,
    tokens_by_pile,
)
from cardproof.canfield.formats.typed.deal_grammar import Row, Token, rows_of
from cardproof.canfield.formats.typed.laying_out import piles_of
from cardproof.canfield.formats.typed.move_grammar import has_move, starts_with_move
from cardproof.canfield.formats.typed.pack import pack_entries
from cardproof.canfield.formats.typed.remarks import Remarks, kind_of
from cardproof.canfield.formats.typed.report import board_in, opens_board, without_surroundings
from cardproof.canfield.formats.typed.text import Line, lines_of, warn
from cardproof.canfield.formats.typed.vocabulary import NOTES, ORDERS, PASSES, PILES, WORDS, holds
from cardproof.canfield.rules import Rules
from cardproof.canfield.transition import PACK_SIZE, base_cards
from cardproof.canfield.view import Source
from cardproof.errors import InvalidInputError

_MOST_CARDS_IN_TITLE: Final = 3
_MOST_HEADER_WORDS: Final = 200
_FEWEST_LABELS: Final = 3
_LONGEST_CARD: Final = len("10H")
_DEALING_ORDER: Final = {"reserve": 0, "foundations": 1, "tableau": 2, "pile": 2, "stock": 3}
_NO_REMARK: Final = re.compile(r"#|--[a-z-]++(?: [\w-]++)?|^ Canfield, .*\.[a-z]{2,4}$")
_SHORT_CARD: Final = re.compile(SHORT_CARD, FLAGS)
_SOLVITAIRE_PICTURE: Final = re.compile(r"--- (Foundations|Tableau Piles) -", re.IGNORECASE)


def typed_piles(text: str, rules: Rules) -> Piles:
    lines = _uncommented(lines_of(text))
    if board := board_in(lines):
        added = (it for it in without_surroundings(lines) if not starts_with_move(it.bare))
        lines += [Line(it.number, "", it.text or it.comment) for it in added if it not in board]
    rows, comments = rows_of(board or lines), _rows_of_comments(lines)
    entries, is_pack = _entries(text, _without_asides(rows), comments, rules)
    under = tokens_by_pile(entries, rules)
    used = {token.line for token in chain(*under.values())}
    notes = (*PASSES, *(NOTES if is_pack else ["size"]))
    asides = [row for row in rows if row.line.number not in used or row.of(*notes)]
    return piles_of(Remarks(asides + comments, under, rules, is_pack))


def json_piles(text: str, fields: Mapping[str, object], rules: Rules) -> Piles:
    """Its other keys and its comments are remarks, but the order of its piles is fixed."""
    piles, folded = position_piles(fields), text.lower().replace("_", " ")
    others = [
        Line(folded.count("\n", 0, max(folded.find(f'"{key}"'), 0)) + 1, "", f"{key}: {value}")
        for key, value in islice(other_fields(fields).items(), _MOST_HEADER_WORDS)
        if value is not None
    ]
    comments = _rows_of_comments([*others, *(it for it in lines_of(text) if not it.text.strip())])
    remarks = Remarks(comments, {}, rules, is_pack=False)
    piles = piles._replace(redeals=remarks.redeals()) if piles.redeals == 0 else piles
    remarks.check(piles, dict.fromkeys(get_args(Source), False))
    return piles


def _rows_of_comments(lines: Iterable[Line]) -> list[Row]:
    """Only those that hold the game's words. Flags and the name of a file are no remark."""
    comments = (Line(it.number, _NO_REMARK.sub(" ", it.comment), "", True) for it in lines)
    return rows_of([it for it in comments if holds(it.bare, *WORDS) or has_move(it.bare)])


def _without_asides(rows: Sequence[Row]) -> list[Row]:
    """An aside is a pass; or prose with no card, at the end or just above the name of a pile."""
    kept: list[Row] = []
    for line, tokens in reversed(rows):
        if (row := Row(line, [it for it in tokens if it.kind not in PASSES])).tokens:
            is_prose = row.of(*ORDERS) or any(len(it.text) > _LONGEST_CARD for it in row.of("word"))
            is_placed = row.of("card") or (_is_named(row) and ":" in line.text)
            if is_placed or not is_prose or (kept and not _is_named(kept[-1])):
                kept.append(row)
    return kept[::-1]


def _is_named(row: Row) -> bool:
    return row.tokens[0].kind in PILES


def _entries(
    text: str, rows: list[Row], comments: list[Row], rules: Rules
) -> tuple[list[Entry], bool]:
    """The cards under the names of their piles, and whether they were dealt as a pack."""
    if not any(row.of("card", "word", "bracket") for row in rows):
        raise InvalidInputError("the file holds no cards" if text.strip() else "the file is empty")
    whole_pack = _start_of_whole_pack(rows)
    if whole_pack is None and _SOLVITAIRE_PICTURE.search(text):
        raise InvalidInputError(
            "this is Solvitaire's picture of a deal, which is not read; "
            "run Solvitaire with --deal-only, and give the JSON that it prints"
        )
    if [name.kind for row in rows for name in row.of(*PILES)] == ["stock"] and _is_named(rows[0]):
        rows = [Row(rows[0].line, rows[0].tokens[1:]), *rows[1:]]  # `Deck: JS TD`
    start = _end_of_title(rows) if whole_pack is None else whole_pack
    title, body, board = rows[:start], rows[start:], rows[_first_label(rows, start) :]
    labels = _labels(comments, board)
    if not any(row.of(*PILES) for row in body):
        header = next((row for row in reversed(title) if _is_header(row)), None)
        if header is not None and not _only_restates_the_order(header, body, rules):
            return column_entries(header, body), False
        if entries := _as_pack(body, labels, rules):
            return entries, True
    named = (Row(line, [*labels.get(line.number, ()), *tokens]) for line, tokens in board)
    return board_entries(list(named)), False


def _labels(comments: Iterable[Row], rows: Sequence[Row]) -> dict[int, list[Token]]:
    """By line: the name that a comment or a heading gives to the cards beside it or below it."""
    labels = {}
    for comment in comments:
        names = comment.of(*PILES)
        at = bisect_left(rows, comment.line.number, key=lambda row: row.line.number)
        is_title = (
            not at
            and comment.line.number < rows[0].line.number
            and (
                (comment.of("word") and not _is_named(comment))
                or "storehouse" in comment.line.text.lower()
            )
        )
        is_label = len(names) == 1 and not is_title
        if is_label and not comment.of("card") and at < len(rows) and not rows[at].of(*PILES):
            labels[rows[at].line.number] = [names[0], *comment.of("size")]
    return labels


def _as_pack(rows: list[Row], labels: Mapping[int, list[Token]], rules: Rules) -> list[Entry]:
    """Nothing, if the labels make a board of it that is not that pack."""
    is_board = len({name.text.lower() for name, *_ in labels.values()}) >= _FEWEST_LABELS
    with suppress(InvalidInputError) if len(labels) > 1 else nullcontext():
        entries = pack_entries(rows, rules, is_labelled=is_board)
        for name, line in ((name, card.line) for name, cards in entries for card in cards):
            is_title = line == rows[0].line.number and [it[0].kind for it in labels.values()] == [
                "stock"
            ]
            if line in labels and kind_of(labels[line][0].kind) != name.kind and not is_title:
                if is_board:
                    return []
                warn(f"line {line}: this is read as a pack, which deals to the {name.kind} here")
                break
        return entries
    return []


def _uncommented(lines: list[Line]) -> list[Line]:
    """A `#` may head an index column, number every card, or be all that hides a printed board."""
    opened = [Line(line.number, f"{line.text} {line.comment}", "") for line in lines]
    if not any(line.text.strip() for line in lines):
        is_numbered = all(line.comment[:1].isdigit() for line in lines)
        return opened if is_numbered or any(map(opens_board, opened)) else lines
    if lines[0].comment.startswith((",", ";")) and any(map(_is_header, rows_of(opened[:1]))):
        return [opened[0], *lines[1:]]
    return lines


def _start_of_whole_pack(rows: Sequence[Row]) -> int | None:
    """Above 52 cards that are only cards, a title may say nearly anything."""
    totals = list(accumulate(len(row.of("card")) for row in reversed(rows)))
    if PACK_SIZE not in totals:
        return None
    start = len(rows) - 1 - totals.index(PACK_SIZE)
    title, body = rows[:start], rows[start:]
    if any(row.of("word", *PILES) for row in body):
        return None
    is_plain = all(_short_cards(row) == len(_words(row)) for row in body)
    for row in title:
        if is_plain:
            is_title = _short_cards(row) <= min(_MOST_CARDS_IN_TITLE, len(_words(row)) - 1)
        else:
            cards = len(row.of("card"))
            is_title = not cards or (cards <= _MOST_CARDS_IN_TITLE and bool(row.of("word")))
        if not is_title:
            return None
    return start


def _end_of_title(rows: Sequence[Row]) -> int:
    """Without that assurance, a line of short words is more likely a mistyped card."""
    for index, row in enumerate(rows):
        if cards := len(row.of("card")):
            is_prose = any(len(word.text) > _LONGEST_CARD for word in row.of("word"))
            if not is_prose or cards > _MOST_CARDS_IN_TITLE or row.tokens[0].kind in PILES:
                return index - (index > 0 and _is_mistyped_card(rows[index - 1], row))
    return next((index for index, row in enumerate(rows) if row.of("card")), 0)


def _is_mistyped_card(row: Row, following: Row) -> bool:
    words = row.of("word")
    is_short = bool(words) and all(len(word.text) <= _LONGEST_CARD for word in words)
    return is_short and not row.of(*PILES) and not following.of(*PILES)


def _first_label(rows: Sequence[Row], start: int) -> int:
    """The lines just above the first card that belong to a board, such as `Reserve:`."""
    while start and not (row := rows[start - 1]).of("word", "card"):
        if _is_header(row) and not heads_tableau(row):
            break
        start -= 1
    return start


def _is_header(row: Row) -> bool:
    """It names several piles, and little else. Among other words, two names may be chance."""
    if len(row.tokens) > _MOST_HEADER_WORDS or row.of("card"):
        return False
    names = {name.text.upper() if name.kind == "pile" else name.kind for name in row.of(*PILES)}
    words = len(row.of("word"))
    return len(names) > max(words, 2 if words else 1)


def _only_restates_the_order(header: Row, body: Sequence[Row], rules: Rules) -> bool:
    """As `Reserve, base, piles, stock` does, over a pack that is plainly not in those columns."""
    names = header.of(*PILES)
    order = [_DEALING_ORDER.get(name.kind, -1) for name in names]
    piles = [name.text.upper() for name in names if name.kind == "pile"]
    if (
        order != sorted(order)
        or piles != sorted(piles)
        or header.of("top_first", "from_top", "waste")
    ):
        return False
    widths = [len(row.of("card")) for row in body]
    is_one_column = all(re.fullmatch(r"\W*\w+\W*", row.line.text) for row in body)
    return (
        is_one_column
        or (widths[0] >= rules.reserve_size and min(widths[:-1], default=2) > 1)
        or (widths[:2] == [rules.reserve_size, base_cards(rules)] and widths[2:3] != [1])
    )


def _words(row: Row) -> list[str]:
    return re.findall(r"[^\s,;]+", row.line.bare)


def _short_cards(row: Row) -> int:
    return sum(_SHORT_CARD.fullmatch(word) is not None for word in _words(row))
