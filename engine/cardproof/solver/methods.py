"""The solver's methods by name, so that each can be switched off and measured."""

from typing import Final

METHODS: Final = {
    "safe-moves": "play a card to its foundation at once when nothing can need it",
    "reach": "skip a position if one with the same cards has more of the stock in reach",
    "twins": "forget the tableau's layout",
    "at-hand": "in the twin game, keep the late stock cards at hand and place them as chains",
    "empty-reserve": "in the twin game, count an empty reserve as a win",
    "novelty": "hunt for wins best first, turning away from ground already covered",
    "beam": "hunt for wins layer by layer",
}
