"""A verified engine for Canfield solitaire and Burt's Game, with a Canfield solver.

Only the names in this package's `__all__` lists are public.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from cardproof._version import VERSION as __version__
from cardproof.cards import Card, Rank, Suit
from cardproof.errors import CardproofError, IllegalBetError, IllegalMoveError

if TYPE_CHECKING:
    from cardproof import burt, canfield, survey
    from cardproof.checker import Check, check
    from cardproof.player import Advice, advise
    from cardproof.reviewing.api import review
    from cardproof.solver import CertificateNotWrittenError, Result, Verdict, solve
    from cardproof.solver.review import Finding, Note, Review

__all__ = [
    "Advice",
    "Card",
    "CardproofError",
    "CertificateNotWrittenError",
    "Check",
    "Finding",
    "IllegalBetError",
    "IllegalMoveError",
    "Note",
    "Rank",
    "Result",
    "Review",
    "Suit",
    "Verdict",
    "__version__",
    "advise",
    "burt",
    "canfield",
    "check",
    "review",
    "solve",
    "survey",
]

# Loaded on first use, so that the checker runs without the solver.
_LAZY_MODULES = {"burt", "canfield", "survey"}
_LAZY_NAMES = {
    "Advice": "player",
    "advise": "player",
    "Check": "checker",
    "check": "checker",
    "CertificateNotWrittenError": "solver",
    "Result": "solver",
    "Verdict": "solver",
    "solve": "solver",
    "Finding": "solver.review",
    "Review": "solver.review",
    "Note": "solver.review",
    "review": "reviewing.api",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in _LAZY_MODULES:
            return import_module(f"cardproof.{name}")
        if name in _LAZY_NAMES:
            return getattr(import_module(f"cardproof.{_LAZY_NAMES[name]}"), name)
        raise AttributeError(f"module 'cardproof' has no attribute {name!r}")
