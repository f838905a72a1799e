"""The chances of a fair review, as a picture."""

from collections.abc import Sequence
from html import escape
from typing import Final

from cardproof.display.canfield.notes import chances_in_words
from cardproof.solver.review import Note, NoteKind

_LEFT, _TOP, _WIDTH, _HEIGHT = 44, 16, 420, 120
_MARKS: Final = {NoteKind.MISTAKE: "✗", NoteKind.BAD_LUCK: "○"}


def graph(chances: Sequence[float], notes: Sequence[Note]) -> str:
    """A mark stands over the chance that its move was made from."""
    last = max(len(chances) - 1, 1)

    def x(number: int) -> str:
        return f"{_LEFT + _WIDTH * number / last:.1f}"

    def y(chance: float, lift: int = 0) -> str:
        return f"{_TOP + _HEIGHT * (1 - chance) - lift:.1f}"

    line = " ".join(f"{x(number)},{y(chance)}" for number, chance in enumerate(chances))
    scale = (
        f'<path class="rule" d="M{x(0)},{y(level)}H{x(last)}"/>'
        f'<text x="{_LEFT - 6}" y="{y(level, -4)}" text-anchor="end">{level:.0%}</text>'
        for level in (0, 0.5, 1)
    )
    marks = (
        f'<text class="{note.kind}" x="{x(note.number - 1)}" y="{y(chances[note.number - 1], 4)}" '
        f'text-anchor="middle">{_MARKS[note.kind]}</text>'
        for note in notes
    )
    return (
        f'<figure id="graph"><svg viewBox="0 0 {_LEFT + _WIDTH + 10} {_TOP + _HEIGHT + 22}" '
        f'role="img" aria-label="{escape(chances_in_words(chances))}">{"".join(scale)}'
        f'<polygon points="{x(0)},{y(0)} {line} {x(len(chances) - 1)},{y(0)}"/>'
        f'<polyline points="{line}"/>{"".join(marks)}'
        f'<text x="{x(0)}" y="{y(0, -17)}">The start</text>'
        f'<text x="{x(last)}" y="{y(0, -17)}" text-anchor="end">Move {len(chances) - 1}</text>'
        "</svg><figcaption>Your chance to win, on the cards seen by then. "
        "✗ is a mistake, and ○ bad luck.</figcaption></figure>"
    )
