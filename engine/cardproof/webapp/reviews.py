"""The Review screen: a game's frames, its chances, and the moves that mattered."""

from collections.abc import Sequence
from itertools import count
from typing import Literal, TypedDict

from cardproof.canfield import Move, View
from cardproof.display.canfield import notes
from cardproof.display.canfield.findings import standing_in_words
from cardproof.display.canfield.plain_moves import moves_in_words, without_notation
from cardproof.display.canfield.solution import PlayedGame
from cardproof.display.canfield.words import percent
from cardproof.playing.canfield.reviews import reviewed
from cardproof.playing.real_cards.looking_back import JOINED
from cardproof.playing.real_cards.record import Record
from cardproof.reviewing.foresight import Foresight, foresight
from cardproof.solver.review import Finding, Note, NoteKind
from cardproof.webapp.boards import Arrow, Position, arrow_of
from cardproof.webapp.job import Job
from cardproof.webapp.lines import Frame, frames_of, positions_along, still
from cardproof.webapp.links import game_in, link_to, own_deal
from cardproof.webapp.names import Heading, heading_of, heading_of_real_cards
from cardproof.words import counted


class ShownNote(TypedDict):
    number: int
    frame: int
    """The index of the one that shows the move."""
    kind: Literal["mistake", "bad_luck"]
    headline: str
    reason: str
    played: str
    remedy: str
    """What to call the better line."""
    better: list[Frame]
    better_moves: list[str]
    better_arrow: Arrow


class Chance(TypedDict):
    share: float
    words: str


class Analysis(TypedDict):
    paragraphs: list[str]
    chances: list[Chance]
    """At the start, and after each move that was judged."""
    chances_in_words: str
    frames: list[Frame]
    notes: list[ShownNote]


class ShownReview(Analysis):
    heading: Heading
    link: str | None
    """Null where some cards were never seen."""


def review_game(job: Job, *, link: str) -> ShownReview:
    game = game_in(link)
    start = game.deal.start
    played = reviewed(start, game.moves, View.of(start), job.search_progress("Reviewing"))
    analysis = _with_hindsight(played, played.positions)
    return ShownReview(**analysis, heading=heading_of(game.deal), link=link)


def review_record(job: Job, record: Record) -> ShownReview:
    """Without the unturned cards there is no hindsight, so it has mistakes but no bad luck."""
    moves, link = record.moves[: len(record.views) - 1], None
    if (deal := record.deal()) is None:
        judged = count()
        seen = foresight(
            record.views, moves, lambda: job.report("Reviewing", next(judged) / len(record.views))
        )
        analysis = _analysis(record.views, moves, seen, losing_move=None)
    else:
        played = reviewed(deal, moves, record.start, job.search_progress("Reviewing"))
        analysis, link = _with_hindsight(played, record.views), link_to(own_deal(deal), moves)
    analysis["paragraphs"] += [JOINED] * record.was_joined
    return ShownReview(**analysis, heading=heading_of_real_cards(record.start.rules), link=link)


def _with_hindsight(played: PlayedGame, positions: Sequence[Position]) -> Analysis:
    review, moves = played.review, [move for move, _ in played.moves]
    losing_move = review.first_lost if review.finding is Finding.LOSING_MOVE else None
    analysis = _analysis(positions, moves, Foresight(review.chances, review.notes), losing_move)
    analysis["paragraphs"].insert(0, standing_in_words(played))
    return analysis


def _analysis(
    positions: Sequence[Position], moves: Sequence[Move], seen: Foresight, losing_move: int | None
) -> Analysis:
    chances, noted = seen
    frames = [still(positions[0], 0, "The start")]
    if moves:
        frames += frames_of(positions, moves, singled_out={note.number for note in noted})
        frames.append(
            still(positions[-1], len(moves), f"The end, {counted(len(moves), 'move')} in")
        )
    frame_of = {frame["moves_played"] + 1: index for index, frame in enumerate(frames)}
    return Analysis(
        paragraphs=[notes.summary(noted, len(chances) - 1, len(moves))],
        chances=[Chance(share=chance, words=percent(chance)) for chance in chances],
        chances_in_words=notes.chances_in_words(chances),
        frames=frames,
        notes=[
            _shown(it, positions[it.number - 1], frame_of[it.number], it.number == losing_move)
            for it in noted
        ],
    )


def _shown(note: Note, before: Position, frame: int, lost_game: bool) -> ShownNote:
    better = _while_it_is_known(before, note.better)
    return ShownNote(
        number=note.number,
        frame=frame,
        kind=note.kind.value,
        headline=f"Move {note.number} {notes.what_it_did(note, lost_game=lost_game)}",
        reason=without_notation(note.reason),
        played=moves_in_words(before, [note.move]),
        remedy="Better" if note.kind is NoteKind.MISTAKE else "With hindsight",
        better=_better_frames(before, better),
        better_moves=list(map(str, better)),
        better_arrow=arrow_of(before, better[0]),
    )


def _better_frames(before: Position, line: Sequence[Move]) -> list[Frame]:
    positions = positions_along(before, line)
    frames, last = frames_of(positions, line), positions[-1]
    if isinstance(last, View) and last.turns_up(line[-1]):
        return frames
    return [*frames, still(last.apply(line[-1]), len(line), "The end of that line")]


def _while_it_is_known(position: Position, line: Sequence[Move]) -> Sequence[Move]:
    """A view cannot follow a line past a card that it has not seen."""
    for index, move in enumerate(line):
        if isinstance(position, View) and position.turns_up(move):
            return line[: index + 1]
        position = position.apply(move)
    return line
