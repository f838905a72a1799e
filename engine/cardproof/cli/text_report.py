"""A solution for people. `--after` reads this text back, through `canfield.move_list`."""

from collections.abc import Iterator
from typing import Final

import click

from cardproof.canfield import State
from cardproof.cli.fields import LABEL_WIDTH, board, count, field, rules_in_words
from cardproof.cli.solution import Certificate, PlayedGame, Solution
from cardproof.cli.steps import steps_of
from cardproof.solver.result import Result, Verdict
from cardproof.solver.review import Finding

_MOVES_WIDTH: Final = 34
_COLOURS: Final = {Verdict.WINNABLE: "green", Verdict.UNWINNABLE: "red", Verdict.UNKNOWN: "yellow"}
_MEANINGS: Final = {
    Verdict.WINNABLE: "The solver sees every card, so a player may still miss the win.",
    Verdict.UNWINNABLE: "No line of play wins, though the solver sees every card.",
    Verdict.UNKNOWN: "The solver, which sees every card, reached a limit first. "
    "Try a larger --time-limit or --memory-limit.",
}


def text_report(name: str, solution: Solution, *, best: bool, boards: bool) -> Iterator[str]:
    state, result, played = solution.state, solution.result, solution.played
    verdict = click.style(result.verdict, fg=_COLOURS[result.verdict], bold=True)
    if played is not None:
        name += f", after your {count(len(played.moves), 'move')}"
    yield f"{'Deal:':{LABEL_WIDTH}}{name}"
    yield from field("Rules:", rules_in_words(state.rules))
    yield from board(state, indent=2)
    yield f"{'Verdict:':{LABEL_WIDTH}}{verdict}"
    yield from field("", _MEANINGS[result.verdict])
    if played is not None:
        yield from field("Review:", _finding(played))
    yield from field("Money:", _money(result, best=best))
    effort = f"{count(result.states, 'state')} in {result.seconds:.3f} s"
    yield from field("Search:", f"{effort} ({result.method})")
    if solution.certificate is not None:
        yield from field("Proof:", _certificate(solution, solution.certificate))
    if result.moves:
        yield ""
        yield from _line(state, result, boards=boards)
        outcome = f"{count(result.foundation_cards, 'card')} up, net {_dollars(result.net)}"
        yield f"{'Result:':{LABEL_WIDTH}}{verdict}; this line ends with {outcome}"


def _line(state: State, result: Result, *, boards: bool) -> Iterator[str]:
    title = "A winning line" if result.verdict is Verdict.WINNABLE else "The best line found"
    yield f"{title} (>F to its foundation, >T1 to >T4 to that tableau pile):"
    for number, step in enumerate(steps_of(state, result.moves), start=1):
        note = step.note and f"({step.note})"
        yield f"{number:3}. {step!s:{_MOVES_WIDTH}} {note}".rstrip()
        if boards:
            yield from board(step.after, indent=7)
    if not boards:
        yield ""


def _money(result: Result, *, best: bool) -> str:
    cards = count(result.foundation_cards, "card")
    payout = f"net {_dollars(result.net)}, with {cards} on the foundations."
    if result.verdict is Verdict.WINNABLE:
        return payout
    if result.best_proved:
        return f"{payout} This is proved to be the most."
    if best:
        return f"{payout} This is the best found within the limits; it is not proved the most."
    return f"{payout} More may be possible; --best looks for the most."


def _certificate(solution: Solution, certificate: Certificate) -> str:
    path = " ".join(click.format_filename(certificate.path).splitlines())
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


def _finding(played: PlayedGame) -> str:
    review = played.review
    won, lost = review.last_winnable, review.first_lost
    if review.finding is Finding.STILL_WINNABLE:
        return "You won." if played.positions[-1].is_won else "The game can still be won."
    if review.finding is Finding.LOST_FROM_START:
        return "The game was lost from the start; no move of yours was to blame."
    if lost is None:
        known = "" if won is None else f"The game was winnable {_when(won)}. "
        return f"{known}Whether a move lost the game is unknown."
    if won is None:
        moves = "move 1" if lost == 1 else f"one of moves 1 to {lost}"
        return f"The game was lost from the start, or by {moves}; a limit ended the search."
    instead = steps_of(played.positions[won], review.missed_win)[0]
    if review.finding is Finding.LOSING_MOVE:
        move, line = played.moves[won]
        return f"Move {lost}, {move} (line {line}), lost the game. This keeps the win: {instead}."
    return (
        f"One of moves {won + 1} to {lost} lost the game; a limit ended the search. "
        f"Played {_when(won)}, this keeps the win: {instead}."
    )


def _when(moves_played: int) -> str:
    return f"after move {moves_played}" if moves_played else "at the start"


def _dollars(net: int) -> str:
    return f"{'-' if net < 0 else '+' if net else ''}${abs(net)}"
