"""Runs ordinary Python on unknown values, down every path that it can take."""

from cardproof_proofs.symbolic.paths import Path, decide, explore, on_every_path
from cardproof_proofs.symbolic.values import SymBool, SymInt, term_of

__all__ = ["Path", "SymBool", "SymInt", "decide", "explore", "on_every_path", "term_of"]
