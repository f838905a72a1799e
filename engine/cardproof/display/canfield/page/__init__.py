"""A solution as one self-contained page that steps through its line."""

import json
from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from string import Template
from typing import NamedTuple

from cardproof import svg
from cardproof.canfield import State
from cardproof.canfield.drawing import svg as boards
from cardproof.canfield.formats.typed.move_list import format_inline
from cardproof.canfield.moves import PILE_NAMES
from cardproof.canfield.view import layout_of
from cardproof.cards import PACK, Card
from cardproof.display.canfield import findings
from cardproof.display.canfield.solution import PlayedGame, Solution
from cardproof.display.canfield.steps import Step, steps_of
from cardproof.display.canfield.words import game_name, rules_in_words
from cardproof.solver.review import Finding
from cardproof.words import counted, gain, with_symbols


class _Line(NamedTuple):
    title: str
    start: State
    steps: Sequence[Step]
    is_played: bool = False
    """Then its steps are numbered by their last moves, as the review counts them."""
    losing_move: int | None = None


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
        sentences.insert(0, with_symbols(findings.review_in_words(played, until=until)))
    note = findings.how_to_deal(
        [step for line in lines for step in line.steps], deals_by_itself=until
    )
    return Template(_text_of("replay.html")).substitute(
        name=escape(f"{game_name(solution.state.rules)}, {name}"),
        verdict=result.verdict,
        rules=escape(rules_in_words(solution.state.rules)),
        summary="".join(f"<p>{escape(sentence)}</p>" for sentence in sentences),
        fork=_fork(played, until) if played else "",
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
        lost = played.review.first_lost if played.review.finding is Finding.LOSING_MOVE else None
        cut = lost or 0  # no later move may share its step
        steps = steps_of(played.positions[0], moves[:cut]) + steps_of(
            played.positions[cut], moves[cut:]
        )
        yield _Line("Your game", played.positions[0], steps, is_played=True, losing_move=lost)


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
        if number == line.losing_move:
            frame["blame"] = f"✗ Move {number} lost the game"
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
        marked, arrow = _marks(before, step)
        caption = f"<strong>{title}:</strong> {escape(with_symbols(str(step)))}"
        board = boards.board_svg(before.rules, layout_of(step.after), marked=marked, over=arrow)
        figures.append(f"<figure><figcaption>{caption}</figcaption>{board}</figure>")
    return f'<section id="fork" aria-label="Where the game was lost">{"".join(figures)}</section>'
