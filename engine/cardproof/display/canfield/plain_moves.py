"""Moves for somebody who has not learned the notation: "7♥ onto 8♠" for `7H>T2`."""

import re
from collections.abc import Iterable
from itertools import groupby

from cardproof.canfield import State, View
from cardproof.canfield.formats.typed.move_grammar import DealUntil
from cardproof.canfield.moves import DEAL, Move
from cardproof.words import card_name, sentence, with_symbols


def moves_in_words(before: State | View, moves: Iterable[object]) -> str:
    """For a step of `Move` and `DealUntil`: any deals, one card's move, and any cards sent up."""
    runs = [(move, len(list(run))) for move, run in groupby(moves)]
    words = ", then ".join(_run_in_words(before, move, times) for move, times in runs)
    return sentence(words).removesuffix(".")


def without_notation(text: str) -> str:
    """Respell the cards and the piles in a message."""
    noun = "" if re.search(r"\b[Pp]iles? T[1-4]", text) else "pile "
    return with_symbols(re.sub(r"\bT([1-4])\b", rf"{noun}\1", text))


def _run_in_words(before: State | View, move: object, times: int) -> str:
    if isinstance(move, DealUntil):
        return f"deal until {card_name(move.card)} shows"
    assert isinstance(move, Move)
    if move.card is None:
        if move != DEAL:
            return "turn the waste over"
        return {1: "deal", 2: "deal twice"}.get(times, f"deal {times} times")
    card = card_name(move.card)
    if move.pile is None:
        return f"{card} up"
    if under := before.tableau[move.pile]:
        return f"{card} onto {card_name(under[-1])}"
    return f"{card} into empty pile {move.pile + 1}"
