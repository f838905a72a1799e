"""Makes the real solver stall or crash on one seed, in any process with this folder on its path.

FAULT is `stall`, `crash`, `raise` or `refuse` and a seed, or `version TEXT`. With a seed, `spoil`
makes its loss about another position, and `bloat` leaves no memory to check it. A process that
meets the seed leaves its pid in FAULT_FOLDER, and a stall lasts until a file `go` appears there.
"""

import os
import time
from pathlib import Path

import cardproof
from cardproof import _version, canfield, errors
from cardproof.solver import api

kind, subject = os.environ["FAULT"].split()
folder = Path(os.environ["FAULT_FOLDER"])
real_search = api.search


def no_memory(spare_bytes):
    raise MemoryError


def search(state, allowance, *methods, **options):
    evidence = real_search(state, allowance, *methods, **options)
    if state != canfield.deal(seed=int(subject), rules=state.rules):
        return evidence
    (folder / f"{os.getpid()}.pid").touch()
    if kind == "crash":
        os._exit(1)
    if kind == "raise":
        raise RuntimeError("planted fault")
    if kind == "refuse":
        raise errors.InvalidInputError("the solver does not support passes=3")
    if kind == "spoil":
        return evidence._replace(state=state.apply("deal"))
    if kind == "bloat":
        evidence.refutation.closed_sets = no_memory
        return evidence
    while not (folder / "go").exists():
        allowance._progress(0, 0.0)
        time.sleep(0.02)
    return evidence


if kind == "version":
    cardproof.__version__ = _version.VERSION = subject
else:
    api.search = search
