"""What the solver found, in sentences."""

from collections.abc import Sequence
from typing import Final

from cardproof.canfield import Move, State
from cardproof.canfield.formats.typed.move_grammar import DealUntil
from cardproof.canfield.moves import REDEAL
from cardproof.display.canfield import notes
from cardproof.display.canfield.solution import Certificate, PlayedGame, Solution
from cardproof.display.canfield.steps import Step, steps_of
from cardproof.solver.result import Result, Verdict
from cardproof.solver.review import Finding
from cardproof.words import counted, file_name, gain

MEANINGS: Final = {
    Verdict.WINNABLE: "The solver sees every card, so a player may still miss the win.",
    Verdict.UNWINNABLE: "No line of play wins, though the solver sees every card.",
    Verdict.UNKNOWN: "The solver, which sees every card, reached a limit first. "
    "Try a larger --time-limit or --memory-limit.",
}


def line_title(result: Result) -> str:
    return "A winning line" if result.verdict is Verdict.WINNABLE else "The best line found"


def how_to_deal(steps: Sequence[Step], *, deals_by_itself: bool) -> str:
    """What "deal until" asks of the player, if any step says it."""
    if not any(isinstance(step.wording[0], DealUntil) for step in steps):
        return ""
    if deals_by_itself:
        return (
            "PySolFC deals by itself whenever the waste is empty, so a card may show with no click."
        )
    meaning = "A card shows when it is on top of the waste."
    if any(REDEAL in step.moves for step in steps):
        return f"{meaning} If the stock runs out first, turn the waste over and go on."
    return meaning


def money(result: Result, *, best: bool) -> str:
    cards = counted(result.foundation_cards, "card")
    payout = f"net {gain(result.net)}, with {cards} on the foundations."
    if result.verdict is Verdict.WINNABLE:
        return payout
    if result.best_proved:
        return f"{payout} This is proved to be the most."
    if best:
        return f"{payout} This is the best found within the limits; it is not proved the most."
    return f"{payout} More may be possible; --best looks for the most."


def shortness(result: Result) -> str:
    """What to add to the account of the search, if it showed that the line is the shortest."""
    if not (result.shortest_proved and result.moves):
        return ""
    rivals = "line" if result.verdict is Verdict.WINNABLE else "line that pays as much"
    return f". No {rivals} is shorter."


def proof(solution: Solution, certificate: Certificate) -> str:
    path = file_name(certificate.path)
    if certificate.moves_played is None:
        is_unknown = solution.result.verdict is Verdict.UNKNOWN
        cause = ", since the verdict is unknown" if is_unknown else ""
        return f"No certificate was written to {path}{cause}."
    about = ""
    if solution.played is not None:
        about = f" It is about the position {_when(certificate.moves_played)}"
        is_last = certificate.moves_played == len(solution.played.moves)
        about += "." if is_last else "; whatever follows a lost position is lost."
    return f"The certificate is in {path}, for `cardproof check`.{about}"


def review_in_words(played: PlayedGame, *, until: bool = False) -> list[str]:
    """A paragraph on the game, and in a fair review, one on each move that mattered."""
    review = played.review
    if not review.chances:
        return [_hindsight(played, until)]
    losing_move = review.first_lost if review.finding is Finding.LOSING_MOVE else None
    opening = notes.summary(review.notes, len(review.chances) - 1, len(played.moves))
    paragraphs = [opening]
    if losing_move is None:
        paragraphs = [f"{_hindsight(played, until)} {opening}"]
    elif losing_move >= len(review.chances):
        paragraphs.append(_hindsight(played, until))
    for note in review.notes:
        line = played.moves[note.number - 1].line
        before, is_losing = played.positions[note.number - 1], note.number == losing_move
        where = f" (line {line})" if line else ""
        paragraphs.append(
            notes.note_in_words(note, before, lost_game=is_losing, where=where, until=until)
        )
    return paragraphs


def standing_in_words(played: PlayedGame) -> str:
    """Whether and when the game was lost."""
    review = played.review
    won, lost = review.last_winnable, review.first_lost
    if review.finding is Finding.STILL_WINNABLE:
        return "You won." if played.positions[-1].is_won else "The game can still be won."
    if review.finding is Finding.LOST_FROM_START:
        blame = "" if review.notes else "; no move of yours was to blame"
        return f"The game was lost from the start{blame}."
    if lost is None:
        known = "" if won is None else f"The game was winnable {_when(won)}. "
        return f"{known}Whether a move lost the game is unknown."
    if won is None:
        moves = "move 1" if lost == 1 else f"one of moves 1 to {lost}"
        return f"The game was lost from the start, or by {moves}; a limit ended the search."
    if review.finding is Finding.LOSING_MOVE:
        return f"The game could be won until move {lost}."
    return f"One of moves {won + 1} to {lost} lost the game; a limit ended the search."


def _hindsight(played: PlayedGame, until: bool) -> str:
    """With the move that keeps the win, if the game was lost and one is known."""
    review = played.review
    won, lost = review.last_winnable, review.first_lost
    if won is None or lost is None:
        return standing_in_words(played)
    instead = missed_steps(played.positions[won], review.missed_win, until=until)[0]
    if review.finding is Finding.LOSING_MOVE:
        move, line = played.moves[won]
        return f"Move {lost}, {move} (line {line}), lost the game. This keeps the win: {instead}."
    return f"{standing_in_words(played)} Played {_when(won)}, this keeps the win: {instead}."


def missed_steps(start: State, win: Sequence[Move], *, until: bool) -> list[Step]:
    return steps_of(start, win, until=until) or steps_of(start, win)


def _when(moves_played: int) -> str:
    return f"after move {moves_played}" if moves_played else "at the start"
