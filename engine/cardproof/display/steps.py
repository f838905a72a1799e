"""A line of moves as the steps that a person takes with real cards."""

from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from cardproof.canfield import Move, State
from cardproof.canfield.move_grammar import DealUntil, Instruction
from cardproof.canfield.move_list import format_inline
from cardproof.canfield.moves import PILE_NAMES
from cardproof.canfield.replay import deals_until
from cardproof.cards import Card

_MOST_CARDS_UP_IN_A_STEP: Final = 8


class Step(NamedTuple):
    moves: tuple[Move, ...]
    note: str
    after: State
    wording: tuple[Instruction, ...]
    """The moves as they are shown."""

    def __str__(self) -> str:
        return format_inline(self.wording)


def steps_of(state: State, moves: Iterable[Move], *, until: bool = False) -> list[Step]:
    """Deals join the move that they lead to, and cards that go up in a row share a step.

    With `until`, deals are not counted but made until a card shows, which is as true in a program
    that deals by itself.
    """
    steps: list[Step] = []
    for step in (_steps_dealing_until if until else _single_steps)(state, moves):
        if steps and _only_goes_up(step) and _has_room(steps[-1]):
            last = steps.pop()
            step = step._replace(moves=last.moves + step.moves, wording=last.wording + step.wording)
        steps.append(step)
    return steps


def _only_goes_up(step: Step) -> bool:
    return not step.note and all(move.kind == "foundation" for move in step.moves)


def _has_room(step: Step) -> bool:
    goes_up = not step.note and step.moves[-1].kind == "foundation"
    return goes_up and len(step.wording) < _MOST_CARDS_UP_IN_A_STEP


def _single_steps(state: State, moves: Iterable[Move]) -> Iterator[Step]:
    pending: list[Move] = []
    for move in moves:
        before, state = state, state.apply(move)
        pending.append(move)
        if move.card is not None:
            note = _note(before, move.card, move.pile, state)
            yield Step(tuple(pending), note, state, tuple(pending))
            pending = []
    if pending:
        yield Step(tuple(pending), "", state, tuple(pending))


def _steps_dealing_until(state: State, moves: Iterable[Move]) -> Iterator[Step]:
    """A deal matters only to a card from the waste, so each waits for the next such card."""
    for move in moves:
        if move.card is not None:
            is_dealt = move.card in state.stock + state.waste
            deals = (deals_until(state, move.card) if is_dealt else None) or []
            (step,) = _single_steps(state, [*deals, move])
            yield step._replace(wording=(DealUntil(move.card), move)) if deals else step
            state = step.after


def _note(before: State, card: Card, target: int | None, after: State) -> str:
    source = next((index for index, pile in enumerate(before.tableau) if card in pile), None)
    parts = []
    if target is not None:
        if source is None:
            origin = "from the waste" if card in before.waste else "from the reserve"
        else:
            pile = before.tableau[source]
            carried = len(pile) - pile.index(card) - 1
            origin = f"from {PILE_NAMES[source]}" + (f" with {carried} on it" if carried else "")
        under = before.tableau[target]
        parts.append(f"{origin}, {f'onto {under[-1]}' if under else 'into the space'}")
    if source is not None and len(after.reserve) < len(before.reserve):
        parts.append(f"{before.reserve[-1]} fills {PILE_NAMES[source]}")
    return "; ".join(parts)
