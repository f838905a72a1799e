"""A fair review in sentences. None but a paragraph's first starts as a move could."""

from collections.abc import Sequence
from typing import Final

from cardproof.canfield import State, View
from cardproof.display.canfield.steps import Step, steps_of
from cardproof.display.canfield.words import percent
from cardproof.solver.review import Note, NoteKind
from cardproof.words import counted, dollars

_STEPS_SHOWN: Final = 4
_BARS: Final = "▁▂▃▄▅▆▇█"


def summary(notes: Sequence[Note], judged: int, played: int) -> str:
    mistakes = [note for note in notes if note.kind is NoteKind.MISTAKE]
    made = counted(len(mistakes), "mistake") if mistakes else "no clear mistake"
    part = "" if judged == played else f" Only the first {judged:,} moves were judged."
    return f"On the cards that you had seen, you made {made}.{part}"


def chances_in_words(chances: Sequence[float]) -> str:
    first, highest, last = map(percent, (chances[0], max(chances), chances[-1]))
    peak = "" if highest in (first, last) else f", {highest} at its best"
    return f"Your chance to win was {first} at the start{peak}, and {last} at the end."


def bars(chances: Sequence[float], width: int) -> str:
    """The chances as a graph of one line, from the start to the end."""
    columns = min(width, len(chances))
    places = (column * (len(chances) - 1) // max(columns - 1, 1) for column in range(columns))
    return "".join(_BARS[round(chances[place] * (len(_BARS) - 1))] for place in places)


def note_in_words(
    note: Note, before: State | View, *, lost_game: bool, where: str = "", until: bool = False
) -> str:
    """`where` is the move's place in a file, in brackets."""
    opening = f"Move {note.number}, {note.move}{where}, {what_it_did(note, lost_game=lost_game)}."
    steps = better_steps(note, before, until=until)
    line = "; ".join(map(str, steps[:_STEPS_SHOWN])) + "; and so on" * (len(steps) > _STEPS_SHOWN)
    if note.kind is NoteKind.MISTAKE:
        return f"{opening} {note.reason} Better: {line}."
    remedy = "keeps the win" if lost_game else "pays more"
    return f"{opening} {note.reason} With hindsight, this {remedy}: {line}."


def what_it_did(note: Note, *, lost_game: bool) -> str:
    cost = dollars(max(round(note.cost), 1))
    if note.kind is NoteKind.MISTAKE:
        return f"{'lost the game, and was' if lost_game else 'was'} a mistake worth about {cost}"
    return f"{'lost the game' if lost_game else f'cost {cost}'}, by bad luck"


def better_steps(note: Note, before: State | View, *, until: bool = False) -> list[Step]:
    """A line of advice may end in deals, which no "until" can stand for."""
    state = before.sample(seed=0) if isinstance(before, View) else before
    return steps_of(state, note.better, until=until and note.better[-1].card is not None)
