"""A solution as one self-contained page that steps through its line."""

import json
from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from string import Template
from typing import NamedTuple

from cardproof.canfield import State
from cardproof.cards import PACK
from cardproof.display import findings, svg_board, svg_cards
from cardproof.display.solution import PlayedGame, Solution
from cardproof.display.steps import Step, steps_of
from cardproof.display.words import counted, gain, pile_names, rules_in_words, with_symbols
from cardproof.solver.review import Finding


class _Line(NamedTuple):
    title: str
    start: State
    steps: Sequence[Step]


def page(name: str, solution: Solution, *, best: bool) -> str:
    result, played, until = solution.result, solution.played, solution.deals_by_itself
    lines = list(_lines(solution))
    sentences = [findings.MEANINGS[result.verdict], f"Money: {findings.money(result, best=best)}"]
    if played is not None:
        name += f", after your {counted(len(played.moves), 'move')}"
        sentences.insert(0, with_symbols(findings.review_in_words(played, until=until)))
    note = findings.how_to_deal(
        [step for line in lines for step in line.steps], deals_by_itself=until
    )
    return Template(_text_of("replay.html")).substitute(
        name=escape(name),
        verdict=result.verdict,
        rules=escape(rules_in_words(solution.state.rules)),
        summary="".join(f"<p>{escape(sentence)}</p>" for sentence in sentences),
        fork=_fork(played, until) if played else "",
        board=_board(lines),
        last_pile=pile_names(solution.state)[-1],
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
        yield _Line("Your game", played.positions[0], steps_of(played.positions[0], moves))


def _board(lines: Sequence[_Line]) -> str:
    """Each card once, with both its sides. The script lays them out."""
    states = [
        state for line in lines for state in (line.start, *(step.after for step in line.steps))
    ]
    cards = (
        f'<g class="card" data-card="{card}"><g class="face">{svg_cards.face(card)}</g>'
        f'<g class="back">{svg_cards.BACK}</g><g class="mark">{svg_board.MARK}</g></g>'
        for card in PACK
    )
    content = f'<g id="labels"></g><g id="cards">{"".join(cards)}</g><g id="arrow"></g>'
    return svg_board.table(states[0], max(map(svg_board.longest_pile, states)), content)


def _frames(line: _Line) -> dict[str, object]:
    frames, before = [_frame(line.start) | {"text": "The start", "moved": []}], line.start
    for step in line.steps:
        moved = sorted(map(str, svg_board.moved_cards(step.moves, step.after)))
        arrow = svg_board.arrow(before, step.moves[-1], step.after) if len(moved) <= 1 else ""
        words = {"text": with_symbols(str(step)), "note": with_symbols(step.note)}
        frames.append(_frame(step.after) | words | {"moved": moved, "arrow": arrow})
        before = step.after
    return {"title": line.title, "frames": frames}


def _frame(state: State) -> dict[str, object]:
    return {
        "cards": [(str(card), x, y, int(is_up)) for card, x, y, is_up in svg_board.spots(state)],
        "labels": svg_board.labels(state),
        "board": svg_board.in_words(state),
        "money": f"{counted(state.foundation_cards, 'card')} up, net {gain(state.net)}",
    }


def _fork(played: PlayedGame, until: bool) -> str:
    """The move that lost the game, beside the one that kept the win."""
    review = played.review
    if review.finding is not Finding.LOSING_MOVE or review.last_winnable is None:
        return ""
    before, lost = played.positions[review.last_winnable], played.moves[review.last_winnable].move
    sides = (
        (f"✗ Your move {review.first_lost} lost the game", steps_of(before, [lost])[0]),
        ("✓ This keeps the win", findings.missed_steps(before, review.missed_win, until=until)[0]),
    )
    figures = []
    for title, step in sides:
        marked = svg_board.moved_cards(step.moves, step.after)
        arrow = svg_board.arrow(before, step.moves[-1], step.after) if len(marked) <= 1 else ""
        caption = f"<strong>{title}:</strong> {escape(with_symbols(str(step)))}"
        board = svg_board.board_svg(step.after, marked=marked, over=arrow)
        figures.append(f"<figure><figcaption>{caption}</figcaption>{board}</figure>")
    return f'<section id="fork" aria-label="Where the game was lost">{"".join(figures)}</section>'
