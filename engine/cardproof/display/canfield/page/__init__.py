"""A solution as one self-contained page that steps through its line."""

import json
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from importlib.resources import files
from itertools import pairwise
from string import Template
from typing import Final, NamedTuple

from cardproof import svg
from cardproof.canfield import State
from cardproof.canfield.drawing import svg as boards
from cardproof.canfield.formats.typed.move_list import format_inline
from cardproof.canfield.moves import PILE_NAMES
from cardproof.canfield.view import layout_of
from cardproof.cards import PACK, Card
from cardproof.display.canfield import findings
from cardproof.display.canfield.notes import better_steps
from cardproof.display.canfield.page.graph import graph
from cardproof.display.canfield.solution import PlayedGame, Solution
from cardproof.display.canfield.steps import Step, steps_of
from cardproof.display.canfield.words import game_name, rules_in_words
from cardproof.solver.review import Finding, NoteKind
from cardproof.words import counted, gain, with_symbols

_MOST_FORKS_DRAWN: Final = 12


class _Fork(NamedTuple):
    """A move that mattered, and the first step of the line to play instead."""

    number: int
    remark: str
    remedy: str
    instead: Step


class _Line(NamedTuple):
    title: str
    start: State
    steps: Sequence[Step]
    is_played: bool = False
    """Then its steps are numbered by their last moves, as the review counts them."""
    remarks: Mapping[int, str] = {}
    """On the moves that mattered, by their numbers."""


def page(name: str, solution: Solution, *, best: bool) -> str:
    result, played, until = solution.result, solution.played, solution.deals_by_itself
    lines = list(_lines(solution))
    money = findings.money(result, best=best)
    sentences = [findings.MEANINGS[result.verdict], f"Money: {money}"]
    if played is not None:
        sentences[1:] = [f"Your moves: {_money(solution.state)}."]
        if not solution.state.is_won:
            sentences.append(f"Playing on from there, by the solver's line: {money}")
        name += f", after your {counted(len(played.moves), 'move')}"
        sentences[:0] = map(with_symbols, findings.review_in_words(played, until=until))
    note = findings.how_to_deal(
        [step for line in lines for step in line.steps], deals_by_itself=until
    )
    has_chances = played is not None and len(played.review.chances) > 1
    return Template(_text_of("replay.html")).substitute(
        name=escape(f"{game_name(solution.state.rules)}, {name}"),
        verdict=result.verdict,
        rules=escape(rules_in_words(solution.state.rules)),
        summary="".join(f"<p>{escape(sentence)}</p>" for sentence in sentences),
        graph=graph(played.review.chances, played.review.notes) if played and has_chances else "",
        fork=_forks(played, until) if played else "",
        board=_board(lines),
        last_pile=PILE_NAMES[solution.state.rules.piles - 1],
        note=escape(note),
        # No "<" may stand in a script, or a file's name could end it.
        lines=json.dumps(list(map(_frames, lines)), separators=(",", ":")).replace("<", "\\u003c"),
        style=_text_of("replay.css"),
        script=_text_of("replay.js"),
    )


def _text_of(file: str) -> str:
    return files(__name__).joinpath(file).read_text(encoding="utf-8")


def _lines(solution: Solution) -> Iterator[_Line]:
    """The first is the one that the page opens on."""
    result, played, until = solution.result, solution.played, solution.deals_by_itself
    if played and played.review.first_lost is not None and played.review.last_winnable is not None:
        fork = played.positions[played.review.last_winnable]
        yield _Line(
            "The missed win",
            fork,
            findings.missed_steps(fork, played.review.missed_win, until=until),
        )
    if result.moves or not (played and played.moves):
        title = findings.line_title(result) if result.moves else "The position"
        yield _Line(title, solution.state, steps_of(solution.state, result.moves, until=until))
    if played and played.moves:
        moves = [listed.move for listed in played.moves]
        remarks = {fork.number: fork.remark for fork in _forks_of(played, until)}
        cuts = pairwise([0, *remarks, len(moves)])  # no later move may share a remark's step
        steps = [step for at, end in cuts for step in steps_of(played.positions[at], moves[at:end])]
        yield _Line("Your game", played.positions[0], steps, is_played=True, remarks=remarks)


def _board(lines: Sequence[_Line]) -> str:
    """Each card once, with both its sides. The script lays them out."""
    states = (each for line in lines for each in (line.start, *(it.after for it in line.steps)))
    layouts = list(map(layout_of, states))
    cards = (
        f'<g class="card" data-card="{card}"><g class="face">{svg.face(card)}</g>'
        f'<g class="back">{svg.BACK}</g><g class="mark">{boards.MARK}</g></g>'
        for card in PACK
    )
    content = f'<g id="labels"></g><g id="cards">{"".join(cards)}</g><g id="arrow"></g>'
    return boards.table(
        lines[0].start.rules, layouts[0], max(map(boards.longest_pile, layouts)), content
    )


def _frames(line: _Line) -> dict[str, object]:
    before, number = line.start, 0
    frames = [_frame(before) | {"text": "The start", "moved": [], "number": number}]
    for step in line.steps:
        number += len(step.moves) if line.is_played else 1
        marked, arrow = _marks(before, step)
        note = format_inline(step.wording) if step.is_closing else step.note
        frame = _frame(step.after) | {"text": with_symbols(str(step)), "note": with_symbols(note)}
        if number in line.remarks:
            frame["blame"] = line.remarks[number]
        frames.append(frame | {"number": number, "moved": sorted(map(str, marked)), "arrow": arrow})
        before = step.after
    return {"title": line.title, "unit": "Move" if line.is_played else "Step", "frames": frames}


def _marks(before: State, step: Step) -> tuple[set[Card], str]:
    """The cards that a step names, or else the one that its deals show; and its arrow."""
    cards = {move.card for move in step.moves if move.card} or set(step.after.waste[-1:])
    if len(cards) > 1:
        return cards, ""
    return cards, boards.arrow(layout_of(before), step.moves[-1], layout_of(step.after))


def _frame(state: State) -> dict[str, object]:
    layout = layout_of(state)
    return {
        "cards": [(str(card), x, y, int(is_up)) for card, x, y, is_up in boards.spots(layout)],
        "labels": boards.labels(state.rules, layout),
        "board": boards.in_words(state.rules, layout),
        "money": _money(state),
    }


def _money(state: State) -> str:
    return f"{counted(state.foundation_cards, 'card')} up, net {gain(state.net)}"


def _forks_of(played: PlayedGame, until: bool) -> list[_Fork]:
    review = played.review
    lost = review.first_lost if review.finding is Finding.LOSING_MOVE else None
    forks = []
    for note in review.notes:
        number, outcome = note.number, "lost the game" if note.number == lost else "cost money"
        if note.kind is NoteKind.MISTAKE:
            remark, remedy = f"✗ Move {number} was a mistake", "✓ This was better"
        else:
            remark, remedy = f"○ Move {number} {outcome}, by bad luck", "✓ With hindsight"
        instead = better_steps(note, played.positions[number - 1], until=until)[0]
        forks.append(_Fork(number, remark, remedy, instead))
    if lost is not None and lost >= len(review.chances):
        instead = findings.missed_steps(played.positions[lost - 1], review.missed_win, until=until)[
            0
        ]
        forks.append(_Fork(lost, f"✗ Move {lost} lost the game", "✓ This keeps the win", instead))
    return forks


def _forks(played: PlayedGame, until: bool) -> str:
    """Each move that mattered, beside the better one."""
    figures = []
    for fork in _forks_of(played, until)[:_MOST_FORKS_DRAWN]:
        before, move = played.positions[fork.number - 1], played.moves[fork.number - 1].move
        for title, step in (fork.remark, steps_of(before, [move])[0]), (fork.remedy, fork.instead):
            marked, arrow = _marks(before, step)
            caption = f"<strong>{title}:</strong> {escape(with_symbols(str(step)))}"
            board = boards.board_svg(before.rules, layout_of(step.after), marked=marked, over=arrow)
            figures.append(f"<figure><figcaption>{caption}</figcaption>{board}</figure>")
    if not figures:
        return ""
    return f'<section id="fork" aria-label="The moves that mattered">{"".join(figures)}</section>'
