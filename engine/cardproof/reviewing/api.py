"""`review`: the solver's hindsight, and if asked for, the fair player's judgement."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from time import monotonic

from cardproof.canfield.moves import Move
from cardproof.canfield.state import State
from cardproof.canfield.view import Sees, View, as_sees
from cardproof.reviewing.foresight import follows_advice, foresight
from cardproof.reviewing.hindsight import Setback, setbacks
from cardproof.reviewing.reasons import BAD_LUCK, ON_ADVICE, known_mistake
from cardproof.solver.limits import DEFAULT_MEGABYTES, DEFAULT_SECONDS, Progress
from cardproof.solver.review import Note, NoteKind, Review
from cardproof.solver.review import review as review_with_hindsight


def review(
    start: State,
    moves: Iterable[Move | str],
    *,
    time_limit: float = DEFAULT_SECONDS,
    memory_limit: float = DEFAULT_MEGABYTES,
    best: bool = False,
    short: bool = False,
    progress: Progress | None = None,
    state_limit: int | None = None,
    fair: bool = False,
    sees: Sees = "all",
) -> Review:
    """Play `moves` from `start`, solve the position that they reach, and find the move that lost.

    The limits are those of `solve`, and all those searches share the one time limit. A state
    limit is for each search. Like the solver, they see every card.

    With `fair`, each move is then judged by the cards seen before it, which gives `chances` and
    `notes`. That work is counted in positions, and the limits do not apply to it.
    """
    sees = as_sees(sees)
    moves = list(moves) if isinstance(moves, Iterator) else moves
    found = review_with_hindsight(
        start,
        moves,
        time_limit=time_limit,
        memory_limit=memory_limit,
        best=best,
        short=short,
        progress=progress,
        state_limit=state_limit,
    )
    if not fair:
        return found
    played = list(map(Move.parse, moves))
    positions = list(accumulate(played, State.apply, initial=start))
    return judged(found, positions, played, View.of(start, sees=sees), progress)


def judged(
    found: Review,
    positions: Sequence[State],
    moves: Sequence[Move],
    first_view: View,
    progress: Progress | None = None,
) -> Review:
    """A review with its chances and notes, for a player who started from that view."""
    tick = _ticker(found, progress)
    views = [first_view]
    for move, position in zip(moves, positions[1:], strict=True):
        views.append(views[-1].follow(move, position))
    seen = foresight(views, moves, tick, found)
    notes = {note.number: note for note in seen.mistakes}
    for setback in setbacks(found, positions, tick):
        if setback.number < len(seen.chances):
            notes.setdefault(setback.number, _note_on(setback, views, moves))
    in_order = tuple(notes[number] for number in sorted(notes))
    return replace(found, chances=seen.chances, notes=in_order)


def _note_on(setback: Setback, views: Sequence[View], moves: Sequence[Move]) -> Note:
    """With nothing unseen, hindsight is no more than the player had."""
    index = setback.number - 1
    view, move, kind = views[index], moves[index], NoteKind.BAD_LUCK
    if view.unseen:
        reason = BAD_LUCK
    elif follows_advice(views, moves, index):
        reason = ON_ADVICE
    else:
        kind, reason = NoteKind.MISTAKE, known_mistake(view, move, setback)
    return Note(
        number=setback.number,
        move=move,
        kind=kind,
        cost=float(setback.cost),
        better=setback.better,
        reason=reason,
    )


def _ticker(found: Review, progress: Progress | None) -> Callable[[], None]:
    started = monotonic() - found.result.seconds

    def tick() -> None:
        if progress is not None:
            progress(found.result.states, monotonic() - started)

    return tick
