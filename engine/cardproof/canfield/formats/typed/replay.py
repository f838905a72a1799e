"""Playing a move list from a position."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from cardproof.canfield.dealing import deals_until
from cardproof.canfield.formats.spellings import pile_spelled
from cardproof.canfield.formats.typed.move_grammar import DealUntil, Instruction, Onto, ToF
from cardproof.canfield.formats.typed.move_list import MOST_MOVES, Listed, too_many_moves
from cardproof.canfield.formats.typed.text import warn
from cardproof.canfield.moves import DEAL, REDEAL, TO_FOUNDATION, TO_TABLEAU, Move
from cardproof.canfield.state import State
from cardproof.cards import Card
from cardproof.errors import IllegalMoveError, InvalidInputError


class ListedMove(NamedTuple):
    move: Move
    line: int


class Replay(NamedTuple):
    moves: list[ListedMove]
    """With every deal and redeal."""
    positions: list[State]
    """The start, and the position after each move."""


class OutOfStepError(InvalidInputError):
    """A move is illegal, and would be so if the list's deals were miscounted."""


def replay(
    start: State,
    listed: Iterable[Listed],
    *,
    auto_deal: bool = False,
    watch: Callable[[Move], object] | None = None,
) -> Replay:
    """Play a list. An illegal move is refused by its place.

    With `auto_deal` the list is of clicks in a program like PySolFC, which deals by itself
    whenever the waste is empty, and where a click on the empty stock redeals.

    `watch` is shown each move before it is played, and may refuse it as illegal.
    """
    moves: list[ListedMove] = []
    positions = [start]

    def play(move: Move, line: int) -> None:
        if len(moves) == MOST_MOVES:
            raise too_many_moves()
        if watch is not None:
            watch(move)
        positions.append(positions[-1].apply(move))
        moves.append(ListedMove(move, line))

    def deal_by_itself(line: int) -> None:
        if auto_deal and positions[-1].stock and not positions[-1].waste:
            play(DEAL, line)

    for instruction, line, source in listed:
        state = positions[-1]
        try:
            deal_by_itself(line)
            state = positions[-1]
            if auto_deal and instruction == DEAL and not state.stock:
                instruction = REDEAL
            if source is not None and instruction.card not in _pile(state, source):
                warn(f"line {line}: {instruction.card} is played, but it does not come from there")
            for move in _moves_meant(instruction, state):
                play(move, line)
            deal_by_itself(line)
        except IllegalMoveError as error:
            card = instruction.card
            is_about_talon = card is None or card in state.stock + state.waste[:-1]
            kind = OutOfStepError if is_about_talon else InvalidInputError
            raise kind(f"line {line}, move {len(positions)}: {error}") from None
    return Replay(moves, positions)


def _pile(state: State, source: int | str) -> Sequence[Card]:
    if isinstance(source, int):
        return sum(state.tableau[source : source + 1], ())
    founded = sum(state.foundations, ())
    return {"reserve": state.reserve, "waste": state.waste}.get(source.lower(), founded)


def _moves_meant(instruction: Instruction, state: State) -> Iterator[Move]:
    if isinstance(instruction, DealUntil):
        if (deals := deals_until(state, instruction.card)) is None:
            raise IllegalMoveError(instruction, "no deal brings that card to the top of the waste")
        yield from deals
    elif isinstance(instruction, Onto):
        yield _onto(instruction, state)
    elif isinstance(instruction, ToF):
        yield _to_f(instruction, state)
    else:
        yield instruction


def _onto(instruction: Onto, state: State) -> Move:
    card, under = instruction.card, instruction.under
    if under is not None and under in state.foundations[card.suit][-1:]:
        return TO_FOUNDATION[card]
    tops = [pile[-1] if pile else None for pile in state.tableau]
    if under not in tops:
        cause = "there is no space" if under is None else f"{under} is not on top of a tableau pile"
        raise IllegalMoveError(instruction, cause)
    if tops.count(under) > 1:
        raise IllegalMoveError(instruction, "there is more than one space; name the pile")
    return TO_TABLEAU[card][tops.index(under)]


def _to_f(instruction: ToF, state: State) -> Move:
    card, legal = instruction.card, state.legal_moves()
    up, across = TO_FOUNDATION[card], TO_TABLEAU[card][pile_spelled("F")]
    if up in legal and across in legal:
        raise IllegalMoveError(
            instruction,
            f"among the letters E to H, F could be a pile or the foundation; "
            f"write {across}, or {card} to foundation",
        )
    return across if across in legal else up
