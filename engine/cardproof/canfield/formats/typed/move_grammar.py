"""The words of a line of moves."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Final, NamedTuple

from cardproof.canfield.formats.spellings import (
    CARD,
    END,
    RANK,
    SHORT_CARD,
    START,
    SUIT,
    card_spelled,
    compiled,
    pile_spelled,
)
from cardproof.canfield.formats.typed.vocabulary import (
    NOTES,
    NUMBER,
    PASSES,
    TURN,
    WORDS,
    holds,
    number_in,
)
from cardproof.canfield.moves import DEAL, REDEAL, TO_FOUNDATION, TO_TABLEAU, Move
from cardproof.cards import Card
from cardproof.errors import InvalidInputError, quoted


@dataclass(frozen=True, slots=True)
class Onto:
    """`9C on TH`, or `9C to the space` if `under` is None."""

    card: Card
    under: Card | None

    def __str__(self) -> str:
        return f"{self.card} on {self.under or 'a space'}"


@dataclass(frozen=True, slots=True)
class DealUntil:
    """As many deals and redeals as it takes, which may be none."""

    card: Card

    def __str__(self) -> str:
        return f"deal until {self.card} shows"


@dataclass(frozen=True, slots=True)
class ToF:
    """`7H>F`, in a list that calls piles by their letters, of which F is one."""

    card: Card

    def __str__(self) -> str:
        return f"{self.card}>F"


Instruction = Move | Onto | DealUntil | ToF
"""A move, or words that only a position can turn into moves."""


class Item(NamedTuple):
    instruction: Instruction
    times: int = 1
    letter: str = ""
    """The bare letter that names the target, if one does."""
    source: int | str | None = None
    """Where the card is said to lie: a tableau pile's index, `reserve`, `waste` or `foundation`."""


THE_REST: Final = "all the rest go up"
"""With a colon, it introduces the moves that end a win."""

_CARD: Final = rf"(?: {SHORT_CARD} | {CARD} | {RANK} \ {SUIT} | {SUIT} \ {RANK} )"
_ARROW: Final = r"(?: -{0,2}> | => | [→\u2013-] | (?: onto | into | on | to ) \b )"
_TARGET: Final = r"(?: [E-H] | T[0-9] | up | foundations? | pile | tableau | column | space )"
_DEAL: Final = r"(?: re-?deal | deal | draw )"
_PILE: Final = r"(?: T | pile | tableau (?: \ pile )? | col (?: umn )? ) \s*+"
_TIMES: Final = r"[x*\u00d7]"
_COUNT: Final = rf"""
    (?: {_TIMES} \s*+ [1-9][0-9]? | [1-9][0-9]? \s*+ (?: times? | {_TIMES} )
      | once | twice | thrice | (?! no | zero ) (?= [a-z] ) {NUMBER} \ times )
"""
_STEP_NUMBER: Final = (
    r"(?: (?: move | step | turn ) \ ?[0-9]{1,6} \b (?! \ card ) [.):]? | [0-9]{1,6} [.):] )"
)
_ITEM: Final = rf"""
    [\s,;.|•]++ | (?: [*-]++ | then | and ) (?= \s | $ ) | (?: moves? | stock ) :
    | {re.escape(THE_REST)} : (?= \s*+ {SHORT_CARD} )
    | (?P<note> \( [^()]*+ \) | turn \ [1-3] (?= \s*+ $ | , ) ) | (?P<number> {_STEP_NUMBER} )
    | (?:
        {TURN} \s++ (?: until | till ) \s++ (?: the \s++ )? (?P<until> {_CARD} )
          (?: \s++ (?: shows | appears | is \ on \ top ) )?
      | (?P<before> [1-9][0-9]? )
          (?: \s*+ {_TIMES} \s*+ (?: deal | draw ) | \s++ (?: deal | draw ) s )
      | (?P<redeal> re-?deal )
      | {TURN} \s++ (?: over \s++ )? (?P<turned> {NUMBER} | a ) \s++ cards?
      | (?P<deal> {TURN} ) (?: \ again | \ (?: the \ )? (?: stock | deck ) )?
          (?: [\s,;]*+ (?P<times> {_COUNT} | \( \s*+ {_COUNT} \s*+ \) ) )?
      | (?: (?: move | play ) \s++ )? (?: the \s++ )? (?P<card> {_CARD} ) [\s,;]*+
          (?: from \s++ (?: (?: the | its ) \s++ )?
              (?: {_PILE} (?P<from_pile> [1-4] ) | (?P<from> reserve | waste | foundation )
                | {WORDS["stock"]} )
              [\s,;]++ )?
          (?: (?P<arrow> {_ARROW} ) [\s,;]*+ (?: (?: the | an? | its ) \s++ (?! of \b ) )? )?
          (?: {_PILE} (?P<pile> [1-4] | (?<=\s) [E-H] )
            | (?(arrow) (?P<under> {_CARD} ) | (?!) )
            | (?P<letter> F | {START} [EGH] ) | (?P<up> foundations? | {START} up )
            | (?: empty \s++ )? space )
    ) (?= [\s,;.|(] | $ )
"""
_MOVE_WITHIN: Final = rf"""
    [^\W_] \ ? -? [>→] \ ? [^\W_]
    | (?= [\w♠-♧*\u00d7] ) {START} (?:
        {_CARD} (?: \ ? {_ARROW} \ ? (?: the \ )? (?: {_CARD} | {_TARGET} ) | \ {_TARGET} )
      | {_DEAL} \ (?: until | till | {_COUNT} ) | (?= [^a-w] ) {_COUNT} | [0-9] \ deals
      | [x\u00d7] [0-9]++
    ) {END}
"""
_MOVE_AT_START: Final = rf"""
    [\s,;.|•*-]*+ (?: {_STEP_NUMBER} | [0-9]++ \b )? [\s,;|]*+
    (?: {_DEAL} s? | {_CARD} | {re.escape(THE_REST)} ) {END}
"""
_ONLY_A_DEAL: Final = rf"""
    \W*+ (?: then \ )? (?: {_DEAL} (?: \ again )? | {_COUNT} | two | three | four | five ) \W*+ $
"""
_BARE_NUMBER: Final = r"(?: \( \s*+ (?= [0-9]++ \s*+ \) ) )? ( [0-9]{1,6} ) \b"


def has_move(text: str) -> bool:
    """Something in the text looks like a move or a count."""
    return bool(compiled(_MOVE_WITHIN).search(text) or compiled(_ONLY_A_DEAL).match(text))


def starts_with_move(text: str) -> bool:
    """Not `Redeals left: 1`, nor `7H is on top`."""
    opens = compiled(_MOVE_AT_START).match(text)
    return opens is not None and not holds(text.partition("(")[0], *PASSES, *NOTES)


def items_in(text: str, on_note: Callable[[str], None], draw: int = 1) -> Iterator[Item]:
    """The moves in one line. Whatever is in parentheses goes to `on_note`."""
    at, step, is_after_deal = 0, None, False
    while at < len(text):
        match = compiled(_ITEM).match(text, at)
        if is_after_deal and (digits := compiled(_BARE_NUMBER).match(text, at)):
            _check_is_no_count(digits[1], match, step)
        if match is None:
            found = quoted(re.split("[,;]", text[at:], maxsplit=1)[0].strip())
            raise InvalidInputError(
                f"{found} is not a move; write deal, redeal, 7H>F, 7H>T1 to 7H>T4, or 7H on 8S"
            )
        at = match.end()
        if match["note"]:
            on_note(match["note"])
        elif match["number"]:
            step, is_after_deal = int(re.sub("[^0-9]", "", match["number"])), False
        elif item := _item(match, draw):
            is_after_deal = bool(match["deal"] and not match["times"])
            yield item


def _check_is_no_count(number: str, match: re.Match[str] | None, step: int | None) -> None:
    """A number after `deal` must be part of a move, or plainly the number of the next step."""
    if match is not None and not match["note"]:
        text, start = match.string, match.start()
        is_set_apart = text[max(start - 3, 0) : start].rstrip().endswith((",", ";", "."))
        is_step = int(number) - 1 == step or (is_set_apart and match.end() < len(text))
        if is_step or not match["number"]:
            return
    raise InvalidInputError(
        f"'deal {number}' is not a move, since {number} could count cards or deals; "
        f"write deal, or deal x{number}"
    )


def _item(match: re.Match[str], draw: int) -> Item | None:
    if match["turned"]:
        cards = number_in(match["turned"], default=1)
        if cards > draw and cards % draw:
            raise InvalidInputError(f"a deal turns {draw} cards, not {cards}; write, say, deal x2")
        return Item(DEAL, -(-cards // draw))
    if match["until"]:
        return Item(DealUntil(card_spelled(match["until"])))
    if match["redeal"]:
        return Item(REDEAL)
    if match["deal"] or match["before"]:
        return Item(DEAL, number_in(match["times"] or match["before"] or "1"))
    if not match["card"]:
        return None
    card, letter = card_spelled(match["card"]), (match["letter"] or "").upper()
    source = pile_spelled(match["from_pile"]) if match["from_pile"] else match["from"]
    if match["up"] or letter == "F":
        return Item(TO_FOUNDATION[card], 1, letter, source)
    if pile := match["pile"] or letter:
        return Item(TO_TABLEAU[card][pile_spelled(pile)], 1, letter, source)
    return Item(Onto(card, card_spelled(match["under"]) if match["under"] else None), source=source)
