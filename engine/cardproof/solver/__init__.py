"""Decides whether a Canfield position can be won."""

from cardproof.solver.api import solve
from cardproof.solver.result import Result, Verdict

__all__ = ["Result", "Verdict", "solve"]
