"""What `print` and notebooks show of a table: a heading, and each side's name and cards."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from cardproof import svg
from cardproof.cards import UNSEEN, Card
from cardproof.words import dollars

_SIZE: Final = 300, 300
_TOPS: Final = 56, 190


class Side(NamedTuple):
    name: str
    bank: int
    cards: Sequence[Card | None]
    total: int | None

    def __str__(self) -> str:
        total = f", total {self.total}" if self.cards and self.total is not None else ""
        return f"{self.name} {dollars(self.bank)}{total}"


def as_text(heading: str, *sides: Side) -> str:
    def row(side: Side) -> str:
        return f"{side!s:32}{' '.join(str(card or UNSEEN) for card in side.cards) or '--'}"

    return "\n".join([heading, *map(row, sides)])


def as_svg(heading: str, *sides: Side) -> str:
    parts = [svg.caption(12, 22, heading)]
    for top, side in zip(_TOPS, sides, strict=True):
        faces = [svg.face(card) if card else svg.BACK for card in side.cards]
        parts.append(svg.caption(12, top - 8, str(side)))
        for place, drawing in enumerate(faces or [svg.SPACE] * 2):
            parts.append(svg.placed(12 + 79 * place, top, drawing))
    return svg.picture(*_SIZE, as_text(heading, *sides), "".join(parts))
