"""The move list: moves as people type them, or as `canfield-solve` prints them."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from itertools import groupby, pairwise
from typing import Final, NamedTuple

from cardproof.canfield.formats.spellings import END, FLAGS, SHORT_CARD, START
from cardproof.canfield.formats.typed.move_grammar import (
    THE_REST,
    Instruction,
    Item,
    ToF,
    has_move,
    items_in,
    starts_with_move,
)
from cardproof.canfield.formats.typed.named_rules import warn_of_other_rules
from cardproof.canfield.formats.typed.report import WIDTH, without_surroundings
from cardproof.canfield.formats.typed.text import Line, decode, json_object, lines_of, warn
from cardproof.canfield.formats.typed.vocabulary import TURN, holds
from cardproof.canfield.moves import Move
from cardproof.canfield.rules import Rules
from cardproof.errors import InvalidInputError, quoted

MOST_MOVES: Final = 100_000

_STEP_WIDTH: Final = 34
_MOST_TITLE_LINES: Final = 50
_MOST_TITLE_WORDS: Final = 50
_INDEX: Final = re.compile(
    r"[\s|]*+([0-9]{1,6})(?:\.0)?[\s,;|]++(?![x*\u00d7]|of\b|deals|draws)", FLAGS
)
_HEADER: Final = re.compile(r"[\w ]*+ ([,;\t|]) [\w (),;\t|]*+", FLAGS)
_INDEXES: Final = ("", "n", "no", "number", "index", "step", "move")
_COLUMNS: Final = {"move": "", "action": "", "card": "", "from": "from", "source": "from"}
_COLUMNS.update(dict.fromkeys(("to", "target", "destination", "dest", "pile"), "to"))
_COLUMNS.update(dict.fromkeys(("times", "count", "repeat", "qty"), "x"))
_HASH_NUMBER: Final = re.compile(r"\ ?[0-9]{1,6}[.):]?[\s,;]")
_PROSE: Final = re.compile(r"\ [a-z]{2,20}+ \ [a-z]{2}", FLAGS)
_CARD_WITHIN: Final = re.compile(f"{START} {SHORT_CARD} {END}", FLAGS)


class Listed(NamedTuple):
    instruction: Instruction
    line: int
    source: int | str | None = None


def parse_moves(content: bytes | str, rules: Rules | None = None) -> list[Listed]:
    """What a list says to do. It warns of what it leaves out, and of rules other than these."""
    text = decode(content)
    fields = json_object(text)
    if rules is not None:
        warn_of_other_rules(text, fields, rules)
    lines = _lines_with_moves(text) if fields is None else _lines_of_json(fields, text)
    items, total = [], 0
    for item, number in _items(lines, (rules or Rules()).draw):
        if (total := total + item.times) > MOST_MOVES:
            raise too_many_moves()
        items.append((item, number))
    if not items:
        warn("the move list holds no moves")
    has_pile_letters = any(item.letter not in ("", "F") for item, _ in items)
    listed: list[Listed] = []
    for (instruction, times, letter, source), number in items:
        if has_pile_letters and letter == "F" and instruction.card:
            instruction = ToF(instruction.card)
        listed += [Listed(instruction, number, source)] * times
    return listed


def too_many_moves() -> InvalidInputError:
    return InvalidInputError(f"the list has more than {MOST_MOVES:,} moves")


def format_moves(moves: Iterable[Move], *, comment: str = "") -> str:
    """The text of a move list, a move to a line, under a comment of any number of lines."""
    lines = [*(f"# {line}".rstrip() for line in comment.splitlines()), *map(str, moves)]
    return "".join(f"{line}\n" for line in lines)


def format_inline(moves: Iterable[Instruction]) -> str:
    """Legal moves on one line. Only a deal can be repeated, and a run of them is counted."""
    runs = ((move, len(list(run))) for move, run in groupby(moves))
    return ", ".join(f"{move} x{count}" if count > 1 else str(move) for move, count in runs)


def format_step(number: int, moves: Iterable[Instruction], note: str) -> str:
    """A numbered line of a move list. The note holds no parentheses."""
    return f"{number:3}. {format_inline(moves):{_STEP_WIDTH}} {note and f'({note})'}".rstrip()


def format_closing_step(number: int, moves: Iterable[Instruction]) -> list[str]:
    """The last step of a win. Any order would do, but it names one, to read back as it was."""
    start = f"{number:3}. "
    text = f"{start}{THE_REST}: {format_inline(moves)}"
    return textwrap.wrap(text, WIDTH, subsequent_indent=" " * len(start))


def _items(lines: Iterable[Line], draw: int) -> Iterator[tuple[Item, int]]:
    noted: list[int] = []
    for line in lines:
        notes: list[str] = []
        try:
            for item in items_in(line.bare, notes.append, draw):
                yield item, line.number
        except InvalidInputError as error:
            raise InvalidInputError(f"line {line.number}: {error}") from None
        if any(_speaks_of_moves(note) or holds(note, "size") for note in notes):
            noted.append(line.number)
    _warn_of_left_out(noted, "a note")


def _lines_with_moves(text: str) -> list[Line]:
    lines = lines_of(text)
    if "#" in text and not any(
        starts_with_move(line.bare) or has_move(line.bare) for line in lines
    ):
        lines = [_with_hash_as_number(line) for line in lines]
    typed = list(_named_columns(list(without_surroundings(lines))))
    hiding = {line.number for line in (*lines, *typed) if _hides_moves(line)}
    _warn_of_left_out(sorted(hiding), "a comment")
    return _without_index(_without_title([line for line in typed if line.text]))


def _named_columns(lines: list[Line]) -> Iterator[Line]:
    """Under a header such as `n,card,from,to,time`, the cells that are no move are a comment."""
    names: list[str] = []
    for at, line in enumerate(lines):
        if not names:
            header = _HEADER.fullmatch(line.bare) if at <= _MOST_TITLE_LINES else None
            words = [it.strip().lower() for it in line.bare.split(header[1])] if header else []
            has_moves = {"move", "action"} & set(words) or {"card", "to"} <= {
                _COLUMNS.get(it) or it for it in words
            }
            if (
                header
                and has_moves
                and len({*words} - {""}) == sum(map(bool, words))
                and not has_move(line.bare)
            ):
                names, cell = words, rf'((?:"[^"]*+"|[^{header[1]}])*+)(?:[{header[1]}]|$)'
            else:
                yield line
            continue
        row = [it.strip(' "') for it in re.findall(cell, line.text)]
        index = row[:1] if row[0].isdigit() and names[0] in _INDEXES else []
        if not any(it.strip("-: ") for it in row):
            continue
        cells = {name: it for name, it in list(zip(names, row, strict=False))[len(index) :] if it}
        is_deal = any(re.match(f"(?:re-?)?{TURN}", it, FLAGS) for it in cells.values())
        parts = [
            _in_words(word, cells.pop(name), is_deal)
            for name, word in _COLUMNS.items()
            if name in cells
        ]
        others = "; ".join(f"{name} {it}" if it.isdigit() else it for name, it in cells.items())
        yield Line(line.number, " ".join([*index, *parts, *row[len(names) :]]), others)


def _in_words(word: str, cell: str, is_deal: bool) -> str:
    """A cell as a part of its move, after the word that its column stands for."""
    if not word or (is_deal and not cell.isdigit()):
        return "" if holds(cell, "stock", "waste") and word else cell
    if word == "x":
        return f"x{cell}" if is_deal else ""
    return f"{word} {'T' * cell.isdigit()}{cell}"


def _with_hash_as_number(line: Line) -> Line:
    """Where no move stands outside a comment, `#1 5D>F` is move number 1."""
    if line.text.strip() or not _HASH_NUMBER.match(line.comment) or not _hides_moves(line):
        return line
    text = re.sub(r"# ?([0-9]{1,6})[.):]?", r"\1.", f"#{line.comment}")
    return Line(line.number, *text.partition("#")[::2])


def _hides_moves(line: Line) -> bool:
    """The comment holds a move or a count."""
    if not line.comment:
        return False
    if line.text.rstrip().lower().endswith(("deal", "draw")) and re.fullmatch(
        r"\W*+(x ?)?[0-9]++ ?(x|times)?\W*+", line.comment
    ):
        return True
    text = re.sub(r"^ ?[0-9]{1,6}\b[):]?", "", line.comment)
    return _speaks_of_moves(text) or _opens_with_move(text)


def _speaks_of_moves(text: str) -> bool:
    return has_move(text) or holds(text, "other_move", "other_order")


def _without_title(lines: list[Line]) -> list[Line]:
    """A title is the prose above the first move."""
    for start, line in enumerate(lines[: _MOST_TITLE_LINES + 1]):
        is_botched = starts_with_move(line.bare) and not _PROSE.search(line.bare)
        if is_botched or has_move(line.bare) or _opens_with_move(line.bare):
            doubtful = [line.number for line in lines[:start] if _may_mean_a_move(line)]
            _warn_of_left_out(doubtful, "the title")
            return lines[start:]
    return lines


def _opens_with_move(text: str) -> bool:
    """No prose comes before its first move."""
    try:
        return next(items_in(text, lambda _: None), None) is not None
    except InvalidInputError:
        return False


def _may_mean_a_move(line: Line) -> bool:
    words = re.findall(r"[a-z]{3,7}", line.bare.lower())[:_MOST_TITLE_WORDS]
    is_like_deal = any(
        get_close_matches(word, ("deal", "redeal", "draw"), 1, 0.75) for word in words
    )
    has_card = THE_REST in line.bare.lower() or _CARD_WITHIN.search(line.bare) is not None
    return is_like_deal or has_card or _speaks_of_moves(line.bare)


def _without_index(lines: list[Line]) -> list[Line]:
    """Bare numbers are an index only if they count every line, since `3 deal` could be a count."""
    lines = [line for line in lines if line.bare.strip(" \t,;|-")]
    found = [match for line in lines if (match := _INDEX.match(line.bare))]
    numbers = [int(match[1]) for match in found]
    if len(found) < len(lines) or any(after != before + 1 for before, after in pairwise(numbers)):
        return lines
    if len(numbers) == 1 and numbers[0] > 1:
        return lines
    pairs = zip(lines, found, strict=True)
    return [line._replace(text=line.text[match.end() :]) for line, match in pairs]


def _lines_of_json(fields: Mapping[str, object], text: str) -> Iterator[Line]:
    moves = fields.get("moves")
    if not isinstance(moves, list) or not all(isinstance(move, str) for move in moves):
        raise InvalidInputError('the JSON has no list of "moves"')
    if len(moves) > MOST_MOVES:
        raise too_many_moves()
    number = text.lower().partition('"moves"')[0].count("\n") + 1
    for move in moves:
        if not move.strip():
            raise InvalidInputError(f"line {number}: {quoted(move)} is not a move")
        yield Line(number, move, "")


def _warn_of_left_out(numbers: Sequence[int], where: str) -> None:
    if numbers:
        more = f" (and {len(numbers) - 1:,} more)" if len(numbers) > 1 else ""
        what = f"what looks like a move or a count is in {where}, so it is not played"
        warn(f"line {numbers[0]}{more}: {what}")
