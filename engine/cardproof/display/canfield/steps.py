"""A line of moves as the steps that a person takes with real cards."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Final, NamedTuple

from cardproof.canfield import Move, State
from cardproof.canfield.dealing import dealing_late, deals_until
from cardproof.canfield.drawing.text import pass_in_words
from cardproof.canfield.formats.typed.move_grammar import THE_REST, DealUntil, Instruction
from cardproof.canfield.formats.typed.move_list import format_inline
from cardproof.canfield.moves import PILE_NAMES
from cardproof.cards import Card

_MOST_CARDS_UP_IN_A_STEP: Final = 8


class Step(NamedTuple):
    moves: tuple[Move, ...]
    note: str
    after: State
    wording: tuple[Instruction, ...]
    """The moves as they are shown."""
    is_closing: bool = False
    """It sends every card that is left straight up."""

    def __str__(self) -> str:
        return THE_REST if self.is_closing else format_inline(self.wording)


def steps_of(state: State, moves: Iterable[Move], *, until: bool = False) -> list[Step]:
    """Deals join the move that they lead to, and cards that go up in a row share a step.

    Deals are made "until" a card shows wherever that means just the same deals, and are otherwise
    counted. With `until` they are never counted, but put off until a card needs them, which is as
    true in a program that deals by itself.
    """
    singles = list(_single_steps(state, dealing_late(state, moves) if until else moves))
    closing = _closing_step(singles)
    steps: list[Step] = []
    for step in singles[: -len(closing.moves)] if closing else singles:
        if steps and _only_goes_up(step) and _has_room(steps[-1]):
            last = steps.pop()
            step = step._replace(moves=last.moves + step.moves, wording=last.wording + step.wording)
        steps.append(step)
    return [*steps, closing] if closing else steps


def _closing_step(singles: list[Step]) -> Step | None:
    firsts = (step.moves[0] for step in reversed(singles))
    moves = tuple(takewhile(lambda move: move.kind == "foundation", firsts))[::-1]
    if len(moves) < 2 or not singles[-1].after.is_won:
        return None
    return Step(moves, "", singles[-1].after, moves, is_closing=True)


def _only_goes_up(step: Step) -> bool:
    return not step.note and all(move.kind == "foundation" for move in step.moves)


def _has_room(step: Step) -> bool:
    goes_up = not step.note and step.moves[-1].kind == "foundation"
    return goes_up and len(step.wording) < _MOST_CARDS_UP_IN_A_STEP


def _single_steps(state: State, moves: Iterable[Move]) -> Iterator[Step]:
    start = state
    deals: list[Move] = []
    for move in moves:
        before, state = state, state.apply(move)
        if move.card is None:
            deals.append(move)
            continue
        is_until = deals and deals == deals_until(start, move.card)
        wording = (DealUntil(move.card), move) if is_until else (*deals, move)
        notes = _new_pass(start, state), _note(before, move.card, move.pile, state)
        yield Step((*deals, move), "; ".join(filter(None, notes)), state, wording)
        start, deals = state, []
    if deals:
        yield Step(tuple(deals), _new_pass(start, state), state, tuple(deals))


def _new_pass(before: State, after: State) -> str:
    """Dealing until a card shows would otherwise hide that a pass is spent."""
    return (
        f"now on pass {pass_in_words(after.rules, after.redeals)}"
        if after.redeals > before.redeals
        else ""
    )


def _note(before: State, card: Card, target: int | None, after: State) -> str:
    source = next((index for index, pile in enumerate(before.tableau) if card in pile), None)
    parts = []
    if target is not None:
        if source is None:
            piles = {"the waste": before.waste, "the reserve": before.reserve}
            name = next((name for name, pile in piles.items() if card in pile), "its foundation")
            origin = f"from {name}"
        else:
            pile = before.tableau[source]
            load = "" if pile[-1] is card else ", with everything on it"
            origin = f"from {PILE_NAMES[source]}{load}"
        under = before.tableau[target]
        parts.append(f"{origin}, {f'onto {under[-1]}' if under else 'into the space'}")
    if source is not None and len(after.reserve) < len(before.reserve):
        parts.append(f"{before.reserve[-1]} fills {PILE_NAMES[source]}")
    return "; ".join(parts)
