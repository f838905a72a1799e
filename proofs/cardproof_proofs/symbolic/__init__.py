"""Runs a subset of Python on unknown values, down every path that it can take."""

from cardproof_proofs.symbolic.paths import Path, decide, explore, give_up, goals_for, on_every_path
from cardproof_proofs.symbolic.program import Program
from cardproof_proofs.symbolic.values import StandIn, SymBool, SymInt, term_of, type_name

__all__ = [
    "Path",
    "Program",
    "StandIn",
    "SymBool",
    "SymInt",
    "decide",
    "explore",
    "give_up",
    "goals_for",
    "on_every_path",
    "term_of",
    "type_name",
]
