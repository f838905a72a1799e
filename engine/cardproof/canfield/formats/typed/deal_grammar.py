"""The words of a typed deal: cards, names of piles, numbers, and which end is the top."""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import Final, NamedTuple, NoReturn

from cardproof.canfield.formats.piles import Placed
from cardproof.canfield.formats.spellings import (
    CARD,
    END,
    RANK,
    START,
    SUIT,
    card_spelled,
    compiled,
)
from cardproof.canfield.formats.typed.text import Line, lines_of
from cardproof.canfield.transition import PACK_SIZE
from cardproof.cards import UNSEEN, Card, not_a_card
from cardproof.errors import InvalidInputError

NAMES: Final = ("reserve", "foundations", "tableau", "pile", "stock", "waste")
"""The kinds of token that name a pile. `tableau` is all its piles, and `pile` one of them."""

_MOST_TOKENS: Final = 50_000


def _grammar(split_card: str) -> str:
    """Each named group is a kind of token. What matches outside them means nothing."""
    card = rf"(?: {CARD} | {split_card} ) {END}"
    return rf"""
        [\s,;:.|/=*•()_\u2013\u2014-]++
        | (?P<bracket> [][]++ )
        | {START} (?:
            \?\? \ ? [x\u00d7] \ ? (?P<unseen_run> [1-9][0-9]? )
          | (?P<card> {card} | \?\? (?! \? ) )
          | (?P<base_rank> base (?: [ _,;] rank )? [ \t:=,;]++ (?! {card} ) {RANK} (?! [.)]\ +\w ) )
          | (?: (?P<pile> (?: T | (?: tableau [ _]? )? pile | tableau ) [ _]? (?! {card} )
                          (?: [1-9] (?! \ ? (?: - | to ) \ ? [1-9] {END} ) | (?<=\ ) [E-H] )
                        | [E-H] (?= : ) )
              | (?P<reserve> reserves? ) | (?P<foundations> foundations? | base )
              | (?P<stock> stock | talon | hand | draw \ pile ) | (?P<waste> waste | discards? )
              | (?P<tableau> tableaux? | piles? | columns )
            ) (?: [ _]? (?: piles? | cards? ) (?! \ ? [1-9] {END} ) )?
              (?: \ ? \( [0-9]{{1,2}} \) | (?<= [a-z_] ) _? [0-9]{{1,2}} )?
          | (?P<top_first> top \ (?: card \ )? first | top [ -] to [ -] bottom | top [ -] down
                         | from \ (?: the \ )? top | bottom \ (?: card \ )? last )
          | (?P<top_last> top \ (?: card \ )? last | bottom [ -] to [ -] top | bottom [ -] up
                        | from \ (?: the \ )? bottom | bottom \ (?: card \ )? first )
          | (?P<top> top ) | (?P<bottom> bottom | last )
          | 1 \ ? (?: - | to ) \ ? [34] | (?: [0-9]{{1,2}} \ )? cards? | face [ -] (?: up | down )
          | in \ (?: dealing \ order | the \ order \ it \ is \ turned )
          | the | row | empty | none | null | nan | n/a
          | (?P<number> [0-9]{{1,9}} ) (?: \.0 )?
        ) {END}
        | (?P<word> [^\s,;]++ )
    """


# In `5 H 7`, the suit could go with either number. One file keeps to one order.
_GRAMMARS: Final = (
    _grammar(rf"{RANK} [ \t,;_-]++ {SUIT}"),
    _grammar(rf"{SUIT} [ \t,;_-]++ {RANK}"),
)


class Token(NamedTuple):
    kind: str
    text: str
    line: int
    start: int
    end: int


class Row(NamedTuple):
    line: Line
    tokens: list[Token]

    def of(self, *kinds: str) -> list[Token]:
        return [token for token in self.tokens if token.kind in kinds]


def rows_of(lines: Sequence[Line]) -> list[Row]:
    """The tokens of each line that has any."""
    rows = _rows(lines, _GRAMMARS[0])
    if _different_cards(rows) < PACK_SIZE and any(row.of("word", "number") for row in rows):
        return max(rows, _rows(lines, _GRAMMARS[1]), key=_different_cards)
    return rows


def placed_cards(tokens: Iterable[Token], *, allowing: Sequence[str] = ()) -> list[Placed]:
    """The cards among the tokens. Any numbers must agree with the order that they are in."""
    tokens = list(tokens)
    for token in tokens:
        if token.kind not in ("card", "number", *allowing):
            refuse(token, str(not_a_card(token.text)))
    check_numbers_rise(tokens)
    cards = (token for token in tokens if token.kind == "card")
    return [
        Placed(None if text == UNSEEN else card_spelled(text), f"line {line}, card {count}")
        for line, on_line in groupby(cards, key=lambda token: token.line)
        for count, (_, text, *_) in enumerate(on_line, start=1)
    ]


def typed_cards(text: str) -> list[Card]:
    """The cards of an answer, which holds nothing else."""
    tokens = [token for row in rows_of(lines_of(text)) for token in row.tokens]
    for token in tokens:
        if token.kind != "card" or token.text == UNSEEN:
            raise not_a_card(token.text)
    return [card_spelled(token.text) for token in tokens]


def check_numbers_rise(tokens: Iterable[Token]) -> None:
    runs = groupby(
        (token for token in tokens if token.kind in ("card", "number")),
        key=lambda token: (token.kind, token.line),
    )
    for before, after in pairwise(list(run) for (kind, _), run in runs if kind == "number"):
        for first, second in zip(before, after, strict=False):
            if int(second.text) <= int(first.text):
                refuse(
                    second,
                    f"the number {second.text} follows {first.text}, so the order of the cards is "
                    "unclear; sort them, or leave the numbers out",
                )


def refuse(token: Token, cause: str) -> NoReturn:
    raise InvalidInputError(f"line {token.line}: {cause}")


def _rows(lines: Sequence[Line], grammar: str) -> list[Row]:
    rows, count = [], 0
    for line in lines:
        tokens = []
        for match in compiled(grammar).finditer(line.bare) if line.text else ():
            if (kind := match.lastgroup) is not None:
                token, times = Token(kind, match[kind], line.number, *match.span()), 1
                if kind == "unseen_run":
                    token, times = token._replace(kind="card", text=UNSEEN), int(token.text)
                tokens += [token] * times
                if (count := count + times) > _MOST_TOKENS:
                    raise InvalidInputError(f"over {_MOST_TOKENS:,} words are too many for a deal")
        if tokens:
            rows.append(Row(line, tokens))
    return rows


def _different_cards(rows: Iterable[Row]) -> int:
    spelled = {token.text for row in rows for token in row.of("card")}
    return len({card_spelled(text) for text in spelled - {UNSEEN}})
