"""Makes the real solver stall or crash on one seed, in any process with this folder on its path.

FAULT is `stall`, `crash`, `raise` or `refuse` and a seed, or `version TEXT`. With a seed, `linger`
stalls once its certificate is written, and `spoil` cuts that short. A process that meets the seed
leaves its pid in FAULT_FOLDER, and a stall lasts until a file `go` appears there.
"""

import os
import time
from pathlib import Path

import cardproof
from cardproof import _version, canfield, errors
from cardproof.solver import api

kind, subject = os.environ["FAULT"].split()
folder = Path(os.environ["FAULT_FOLDER"])
real_solve = api.solve_without


def solve(state, names, **options):
    result = real_solve(state, names, **options)
    if state != canfield.deal(seed=int(subject), rules=state.rules):
        return result
    if kind in ("linger", "spoil") and options["certificate"] is None:
        return result
    (folder / f"{os.getpid()}.pid").touch()
    if kind == "crash":
        os._exit(1)
    if kind == "raise":
        raise RuntimeError("planted fault")
    if kind == "refuse":
        raise errors.InvalidInputError("the solver does not support passes=3")
    if kind == "spoil":
        os.truncate(options["certificate"], os.path.getsize(options["certificate"]) - 1)
        return result
    while not (folder / "go").exists():
        options["progress"](0, 0.0)
        time.sleep(0.02)
    return result


if kind == "version":
    cardproof.__version__ = _version.VERSION = subject
else:
    api.solve_without = solve
