"""Moves and their notation."""

from dataclasses import dataclass
from typing import Final, Literal

from cardproof.cards import PACK, Card
from cardproof.errors import InvalidInputError, quoted

Kind = Literal["deal", "redeal", "foundation", "tableau"]

PILES: Final = 4
"""The most tableau piles that any rules have."""


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """`deal`, `redeal`, `7H>F` or `7H>T2`. Make one with `Move.parse`."""

    kind: Kind
    card: Card | None = None
    pile: int | None = None
    """The target's index in `State.tableau`, from 0; the notation counts from 1."""

    def __post_init__(self) -> None:
        names_card = self.kind in ("foundation", "tableau")
        if not (
            (names_card or self.kind in ("deal", "redeal"))
            and (isinstance(self.card, Card) if names_card else self.card is None)
            and (
                type(self.pile) is int and 0 <= self.pile < PILES
                if self.kind == "tableau"
                else self.pile is None
            )
        ):
            raise InvalidInputError(f"no move has the parts {(self.kind, self.card, self.pile)}")

    @staticmethod
    def parse(text: "str | Move") -> "Move":
        if isinstance(text, Move):
            return text
        if isinstance(text, str):
            source, arrow, target = (part.strip().upper() for part in text.partition(">"))
            if not arrow and source in ("DEAL", "REDEAL"):
                return DEAL if source == "DEAL" else REDEAL
            if target == "F":
                return TO_FOUNDATION[Card(source)]
            if target in PILE_NAMES:
                return TO_TABLEAU[Card(source)][PILE_NAMES.index(target)]
        raise InvalidInputError(
            f"{quoted(text)} is not a move; write deal, redeal, 7H>F, or 7H>T1 to 7H>T4"
        )

    def __str__(self) -> str:
        if self.card is None:
            return self.kind
        return f"{self.card}>{'F' if self.pile is None else PILE_NAMES[self.pile]}"

    def __repr__(self) -> str:
        return f"Move.parse('{self}')"


PILE_NAMES: Final = ("T1", "T2", "T3", "T4")

DEAL: Final = Move("deal")
REDEAL: Final = Move("redeal")
TO_FOUNDATION: Final = {card: Move("foundation", card) for card in PACK}
TO_TABLEAU: Final = {
    card: tuple(Move("tableau", card, pile) for pile in range(PILES)) for card in PACK
}
ALL_MOVES: Final = (
    *(move for card in PACK for move in (TO_FOUNDATION[card], *TO_TABLEAU[card])),
    DEAL,
    REDEAL,
)
"""In a fixed order: an index into this is an action of the Gymnasium environment."""
