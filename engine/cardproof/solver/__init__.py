"""Decides whether a Canfield position can be won."""

from cardproof.solver.api import solve
from cardproof.solver.evidence import CertificateNotWrittenError
from cardproof.solver.result import Result, Verdict

__all__ = ["CertificateNotWrittenError", "Result", "Verdict", "solve"]
