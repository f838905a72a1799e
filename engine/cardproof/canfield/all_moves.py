"""Every move that the notation can name."""

from typing import Final

from cardproof.canfield.moves import DEAL, REDEAL, TO_FOUNDATION, TO_TABLEAU
from cardproof.cards import PACK

ALL_MOVES: Final = (
    *(move for card in PACK for move in (TO_FOUNDATION[card], *TO_TABLEAU[card])),
    DEAL,
    REDEAL,
)
"""In a fixed order: an index into this is an action of the Gymnasium environment."""
