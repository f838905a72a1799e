"""The solver's methods by name, so that each can be switched off and measured."""

from typing import Final

METHODS: Final = {
    "safe-moves": "play a card to its foundation at once when nothing can need it",
    "reach": "skip a position if one with the same cards has more of the stock in reach",
    "twins": "forget the tableau's layout",
    "at-hand": "keep the late stock cards at hand and place them as chains",
    "empty-reserve": "with cards at hand, count an empty reserve as a win",
    "digging": "in a single pass, drop a position whose waste cannot be dug out within four piles",
    "lookahead": "in a hunt, drop a position that is lost in the twin game",
    "novelty": "hunt for wins best first, turning away from ground already covered",
    "beam": "hunt for wins layer by layer",
}
