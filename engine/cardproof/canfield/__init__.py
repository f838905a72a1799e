"""Canfield solitaire: rules, immutable positions, moves, deals and their files."""

from cardproof.canfield.deals import deal
from cardproof.canfield.formats import dumps, load, loads
from cardproof.canfield.moves import Move
from cardproof.canfield.rules import PRESETS, Rules
from cardproof.canfield.state import State
from cardproof.canfield.view import View
from cardproof.errors import IllegalMoveError

__all__ = [
    "PRESETS",
    "IllegalMoveError",
    "Move",
    "Rules",
    "State",
    "View",
    "deal",
    "dumps",
    "load",
    "loads",
]
