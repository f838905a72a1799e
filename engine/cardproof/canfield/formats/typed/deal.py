"""A deal that is not JSON: where its title ends, and whether it is a pack or a board."""

import re
from collections.abc import Sequence
from itertools import accumulate, groupby
from typing import Final

from cardproof.canfield.formats.piles import Piles
from cardproof.canfield.formats.spellings import FLAGS, SHORT_CARD, card_spelled
from cardproof.canfield.formats.typed.board import column_piles, labelled_piles
from cardproof.canfield.formats.typed.deal_grammar import NAMES, Row, Token, refuse, rows_of
from cardproof.canfield.formats.typed.pack import pack_piles
from cardproof.canfield.formats.typed.report import board_in, opens_board, without_pass_row
from cardproof.canfield.formats.typed.text import Line, lines_of
from cardproof.canfield.rules import Rules
from cardproof.canfield.transition import PACK_SIZE, base_cards
from cardproof.errors import InvalidInputError

_MOST_CARDS_IN_TITLE: Final = 3
_MOST_HEADER_WORDS: Final = 200
_LONGEST_LABEL: Final = 80
_LONGEST_CARD: Final = len("10H")
_DEALING_ORDER: Final = {"reserve": 0, "foundations": 1, "tableau": 2, "pile": 2, "stock": 3}
_SHORT_CARD: Final = re.compile(SHORT_CARD, FLAGS)
_SOLVITAIRE_PICTURE: Final = re.compile(r"--- (Foundations|Tableau Piles) -", re.IGNORECASE)


def typed_piles(text: str, rules: Rules) -> Piles:
    lines = _uncommented(lines_of(text))
    redeals, others = without_pass_row(board_in(lines) or lines)
    return _piles(text, lines, rows_of(others), rules)._replace(redeals=redeals)


def _piles(text: str, lines: Sequence[Line], rows: Sequence[Row], rules: Rules) -> Piles:
    if not any(row.of("card", "word", "bracket") for row in rows):
        raise InvalidInputError("the file holds no cards" if text.strip() else "the file is empty")
    whole_pack = _start_of_whole_pack(rows)
    if whole_pack is None and _SOLVITAIRE_PICTURE.search(text):
        raise InvalidInputError(
            "this is Solvitaire's picture of a deal, which is not read; "
            "run Solvitaire with --deal-only, and give the JSON that it prints"
        )
    start = _end_of_title(rows) if whole_pack is None else whole_pack
    title, body = rows[:start], rows[start:]
    if any(row.of(*NAMES) for row in body):
        return labelled_piles(rows[_first_label(rows, start) :], rules)
    header = next((row for row in reversed(title) if _is_header(row)), None)
    if header is not None and not _only_restates_the_order(header, body, rules):
        return column_piles(header, body, rules)
    piles = pack_piles(body, rules)
    _check_labels_in_title(title, piles)
    _check_names_in_comments(lines)
    return piles


def _uncommented(lines: list[Line]) -> list[Line]:
    """A `#` may head an index column, number every card, or be all that hides a printed board."""
    opened = [Line(line.number, f"{line.text} {line.comment}", "") for line in lines]
    if not any(line.text.strip() for line in lines):
        is_numbered = all(line.comment[:1].isdigit() for line in lines)
        return opened if is_numbered or any(map(opens_board, opened)) else lines
    if lines[0].comment.startswith((",", ";")) and any(map(_is_header, rows_of(opened[:1]))):
        return [opened[0], *lines[1:]]
    return lines


def _check_names_in_comments(lines: Sequence[Line]) -> None:
    """Comments do not place cards, so they must not seem to place them otherwise."""
    short = [line for line in lines if 0 < len(line.comment) <= _LONGEST_LABEL]
    rows = rows_of([Line(line.number, line.comment, "") for line in short[:_MOST_HEADER_WORDS]])
    names = [row.tokens[0] for row in rows if not row.of("card")]
    names = [name for name in names if name.kind in _DEALING_ORDER]
    order = [_DEALING_ORDER[name.kind] for name in names]
    is_each_named_once = sorted(rank for rank, _ in groupby(order)) == [0, 1, 2, 3]
    if is_each_named_once and order != sorted(order):
        refuse(
            names[0],
            "the comments name the piles in another order than a pack is dealt in; "
            "write each name before its cards, with no #",
        )


def _start_of_whole_pack(rows: Sequence[Row]) -> int | None:
    """Above 52 cards that are only cards, a title may say nearly anything."""
    totals = list(accumulate(len(row.of("card")) for row in reversed(rows)))
    if PACK_SIZE not in totals:
        return None
    start = len(rows) - 1 - totals.index(PACK_SIZE)
    title, body = rows[:start], rows[start:]
    if any(row.of("word", *NAMES) for row in body):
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
            if not is_prose or cards > _MOST_CARDS_IN_TITLE or row.tokens[0].kind in NAMES:
                return index - (index > 0 and _is_mistyped_card(rows[index - 1], row))
    return next((index for index, row in enumerate(rows) if row.of("card")), 0)


def _is_mistyped_card(row: Row, following: Row) -> bool:
    words = row.of("word")
    is_short = bool(words) and all(len(word.text) <= _LONGEST_CARD for word in words)
    return is_short and not row.of(*NAMES) and not following.of(*NAMES)


def _first_label(rows: Sequence[Row], start: int) -> int:
    """The lines just above the first card that belong to a board, such as `Reserve:`."""
    while start and not rows[start - 1].of("word", "card") and not _is_header(rows[start - 1]):
        start -= 1
    return start


def _is_header(row: Row) -> bool:
    """It names several piles, and little else. Among other words, two names may be chance."""
    if len(row.tokens) > _MOST_HEADER_WORDS or row.of("card"):
        return False
    names = {name.text.upper() if name.kind == "pile" else name.kind for name in row.of(*NAMES)}
    words = len(row.of("word"))
    return len(names) > max(words, 2 if words else 1)


def _only_restates_the_order(header: Row, body: Sequence[Row], rules: Rules) -> bool:
    """As `Reserve, base, piles, stock` does, over a pack that is plainly not in those columns."""
    names = header.of(*NAMES)
    order = [_DEALING_ORDER.get(name.kind, -1) for name in names]
    piles = [name.text.upper() for name in names if name.kind == "pile"]
    if order != sorted(order) or piles != sorted(piles) or header.of("top_first", "waste"):
        return False
    widths = [len(row.of("card")) for row in body]
    is_one_column = all(re.fullmatch(r"\W*\w+\W*", row.line.text) for row in body)
    return (
        is_one_column
        or (widths[0] >= rules.reserve_size and min(widths[:-1], default=2) > 1)
        or (widths[:2] == [rules.reserve_size, base_cards(rules)] and widths[2:3] != [1])
    )


def _check_labels_in_title(title: Sequence[Row], piles: Piles) -> None:
    """`Base: JD` may stand above a whole pack, if the pack bears it out."""
    dealt = {
        "foundations": piles.foundations,
        "reserve": piles.reserve,
        "stock": piles.stock,
        "waste": piles.waste,
    }
    for row in title:
        names: list[Token] = row.of(*NAMES)
        if len(names) == 1 and not row.of("word"):
            pile = dealt.get(names[0].kind, [placed for pile in piles.tableau for placed in pile])
            for token in row.of("card"):
                if "?" not in token.text and card_spelled(token.text) not in dict(pile):
                    refuse(token, f"the pack below does not deal {token.text} to {names[0].text}")


def _words(row: Row) -> list[str]:
    return re.findall(r"[^\s,;]+", row.line.bare)


def _short_cards(row: Row) -> int:
    return sum(_SHORT_CARD.fullmatch(word) is not None for word in _words(row))
