"""Checks certificates. It shares no code with the solver, and does no search."""

from cardproof.checker.api import Check, check

__all__ = ["Check", "check"]
