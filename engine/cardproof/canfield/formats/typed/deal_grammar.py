"""The tokens of a typed deal: cards, numbers, and the game's words."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import Final, NamedTuple, NoReturn

from cardproof.canfield.formats.piles import Placed
from cardproof.canfield.formats.spellings import (
    BLANK,
    CARD,
    END,
    RANK,
    START,
    SUIT,
    card_spelled,
    compiled,
    rank_spelled,
)
from cardproof.canfield.formats.typed.text import Line, lines_of
from cardproof.canfield.formats.typed.vocabulary import NOTES, PASSES, PILES, WORDS, number_in
from cardproof.canfield.transition import PACK_SIZE
from cardproof.cards import UNSEEN, Card, not_a_card
from cardproof.errors import InvalidInputError

_MOST_TOKENS: Final = 50_000
_MANY: Final = "[1-9][0-9]?"
_TIMES: Final = r"\ ? [x*\u00d7] \ ?"


def _grammar(split_card: str) -> str:
    """Each named group is a kind of token. What matches outside them means nothing."""
    card = rf"(?: {CARD} | {split_card} ) {END}"
    names, notes = (
        "|".join(f"(?P<{kind}> {words} )" for kind, words in WORDS.items() if kind in kinds)
        for kinds in (PILES, (*PASSES, *NOTES))
    )
    return rf"""
        [\s,;:.|/=*•()+_<←\u2013\u2014-]++
        | (?P<bracket> [][]++ )
        | {START} (?:
            (?P<unseen_run> {BLANK} (?: \ ?\( )? {_TIMES} {_MANY} | {_MANY} {_TIMES} {BLANK} )
          | left [ -] to [ -] right | {notes} | (?P<card> {card} | {BLANK} )
          | (?P<base_rank> base (?: [ _,;] rank )? [ \t:=,;]++ (?! {card} ) {RANK} (?! [.)]\ +\w ) )
          | (?: {names.replace(CARD, card)} )
              (?: [ _]? (?: piles? | cards? ) (?! \ ? [1-9] {END} ) )?
              (?: (?<= [a-z_] ) _? [0-9]{{1,2}} )?
          | 1 \ ? (?: - | to ) \ ? [34] | cards? | the | row | empty | none | null | nan | n/a
          | on | is | and | then | with | plus | listed | all | rest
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
    nth: int = 0
    """A card's place on its line."""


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


def placed_cards(tokens: Iterable[Token], *, in_pack: bool = False) -> list[Placed]:
    """The cards among the tokens. Any numbers must agree with the order that they are in."""
    tokens = list(tokens)
    for token in tokens:
        if token.kind == "word" or (in_pack and token.kind in ("bracket", "base_rank")):
            hint = ", and a pile like Reserve (top first): AS 7H" * (len(token.text) > len("10H"))
            refuse(token, f"{not_a_card(token.text)}{hint}")
    check_numbers_rise(tokens)
    return [
        Placed(None if text == UNSEEN else card_spelled(text), f"line {line}, card {nth}")
        for kind, text, line, _, _, nth in tokens
        if kind == "card"
    ]


def typed_cards(text: str) -> list[Card]:
    """The cards of an answer, which holds nothing else."""
    tokens = [token for row in rows_of(lines_of(text)) for token in row.tokens]
    for token in tokens:
        if token.kind != "card" or token.text == UNSEEN:
            raise not_a_card(token.text)
    return [card_spelled(token.text) for token in tokens]


def base_rank_in(token: Token) -> int:
    return rank_spelled(re.split(r"\W", token.text)[-1])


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
        tokens, nth = list[Token](), 0
        for match in compiled(grammar).finditer(line.bare) if line.text else ():
            if (kind := match.lastgroup) is None:
                continue
            text, times, span = match[kind], 1, match.span()
            if kind == "unseen_run":
                kind, text, times = "card", UNSEEN, number_in(text)
            elif kind == "number" and tokens and tokens[-1].kind in PILES:
                kind = "size" if line.text.startswith(f"({text})", span[0] - 1) else kind
            text = UNSEEN if compiled(BLANK).fullmatch(text) else text
            for _ in range(times):
                nth += kind == "card"
                tokens.append(Token(kind, text, line.number, *span, nth))
            if (count := count + times) > _MOST_TOKENS:
                raise InvalidInputError(f"over {_MOST_TOKENS:,} words are too many for a deal")
        if tokens:
            rows.append(Row(line, tokens))
    return rows


def _different_cards(rows: Iterable[Row]) -> int:
    spelled = {token.text for row in rows for token in row.of("card")}
    return len({card_spelled(text) for text in spelled - {UNSEEN}})
