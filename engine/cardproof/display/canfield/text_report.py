"""A solution as text. It is also a move list, which `--after` reads back."""

from collections.abc import Callable, Iterator, Sequence
from typing import Final

from cardproof.canfield import State
from cardproof.canfield.formats.typed.move_list import format_closing_step, format_step
from cardproof.canfield.formats.typed.report import (
    REVIEW,
    VERDICT,
    heading,
    labelled_line,
    paragraph,
)
from cardproof.canfield.moves import PILE_NAMES
from cardproof.display.canfield import findings, notes
from cardproof.display.canfield.boards import inset_board
from cardproof.display.canfield.solution import PlayedGame, Solution
from cardproof.display.canfield.steps import Step, steps_of
from cardproof.display.canfield.words import rules_in_words
from cardproof.solver.result import Verdict
from cardproof.words import counted, gain

_GRAPH_WIDTH: Final = 70


def opening(
    name: str,
    state: State,
    moves_played: int | None,
    verdict: Verdict,
    *,
    highlight: Callable[[Verdict], str] = str,
) -> Iterator[str]:
    """The first lines of the report, which need only the verdict."""
    if moves_played is not None:
        name += f", after your {counted(moves_played, 'move')}"
    yield labelled_line("Deal", name)
    yield from paragraph("Rules", rules_in_words(state.rules))
    yield from inset_board(state, indent=2)
    yield labelled_line(VERDICT, highlight(verdict))
    yield from paragraph("", findings.MEANINGS[verdict])


def text_report(
    name: str,
    solution: Solution,
    *,
    best: bool,
    boards: bool,
    highlight: Callable[[Verdict], str] = str,
) -> Iterator[str]:
    state, result, played = solution.state, solution.result, solution.played
    verdict, until = highlight(result.verdict), solution.deals_by_itself
    moves_played = None if played is None else len(played.moves)
    yield from opening(name, state, moves_played, result.verdict, highlight=highlight)
    if played is not None:
        yield from review_lines(played, until=until)
    yield from paragraph("Money", findings.money(result, best=best))
    effort = f"{counted(result.states, 'state')} in {result.seconds:.3f} s"
    yield from paragraph("Search", f"{effort} ({result.method}){findings.shortness(result)}")
    if solution.certificate is not None:
        yield from paragraph("Proof", findings.proof(solution, solution.certificate))
    if result.moves:
        steps = steps_of(state, result.moves, until=until)
        if note := findings.how_to_deal(steps, deals_by_itself=until):
            yield from paragraph("Note", note)
        yield ""
        yield from _line(findings.line_title(result), state, steps, boards=boards)
        outcome = f"{counted(result.foundation_cards, 'card')} up, net {gain(result.net)}"
        yield labelled_line("Result", f"{verdict}; this line ends with {outcome}")


def review_lines(played: PlayedGame, *, until: bool = False) -> Iterator[str]:
    for text in findings.review_in_words(played, until=until):
        yield from paragraph(REVIEW, text)
    yield from chance_lines(played.review.chances)


def chance_lines(chances: Sequence[float]) -> Iterator[str]:
    if len(chances) > 1:
        yield from paragraph("Chance", notes.chances_in_words(chances))
        yield labelled_line("", notes.bars(chances, _GRAPH_WIDTH))


def printed_step(number: int, step: Step) -> list[str]:
    if step.is_closing:
        return format_closing_step(number, step.wording)
    return [format_step(number, step.wording, step.note)]


def _line(title: str, start: State, steps: list[Step], *, boards: bool) -> Iterator[str]:
    yield heading(
        title,
        f">F to its foundation, >T1 to >{PILE_NAMES[start.rules.piles - 1]} to that tableau pile",
    )
    for number, step in enumerate(steps, start=1):
        yield from printed_step(number, step)
        if boards:
            yield from inset_board(step.after, indent=7)
    if not boards:
        yield ""
