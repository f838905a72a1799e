"""Runs checks on a temporary copy of the engine."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

import cardproof
from cardproof.errors import CardproofError
from cardproof_proofs.logic.claims import Status
from cardproof_proofs.mutants import Game, Mutant, games
from cardproof_proofs.running.discovery import modules_under, select

_ENGINE = Path(cardproof.__file__).parent
_PYTEST_FOUND_FAILURES = 1
# How a proof reports code that it cannot follow.
_PLACE_AND_CAUSE = re.compile(r"[\w/]+\.py(:|, line )\d+.*")
_Z3_GAVE_UP = "Z3 found no"


@dataclass(frozen=True)
class Catch:
    check: str
    """A theorem or a test."""
    cause: str = ""
    """Why the code cannot be proved, if the theorem was not simply refuted."""

    def __str__(self) -> str:
        return f"{self.check} ({self.cause})" if self.cause else self.check


def all_games() -> list[Game]:
    return [module.GAME for module in modules_under(games)]


def mutated_source(mutant: Mutant) -> str:
    source = (_ENGINE / mutant.file).read_text(encoding="utf-8")
    for old, new in ((mutant.old, mutant.new), *mutant.also):
        if (count := source.count(old)) != 1:
            raise CardproofError(f"the text for '{mutant.name}' is in {mutant.file} {count} times")
        source = source.replace(old, new)
    return source


def checks_for(game: Game, mutant: Mutant) -> list[str]:
    """Theorem names or test paths, likeliest first."""
    first = [mutant.try_first] if mutant.try_first else []
    if mutant.file in game.proved_files:
        return _true_theorems([*first, *(game.theorems or [game.name])])
    names = [*first, *game.theorems, *game.tests]
    checks = ([name] if _is_test(name) else _true_theorems([name]) for name in names)
    return list(dict.fromkeys(chain(*checks)))


def is_compiled(mutant: Mutant) -> bool:
    return (_ENGINE / mutant.file).with_suffix(".pxd").exists()


@contextmanager
def engine_copy(mutant: Mutant | None, *, uncompiled: bool) -> Iterator[Path]:
    """A folder whose `cardproof` package has the bug, or none.

    A binary would shadow an edited source, and compiled modules cannot call uncompiled ones. So a
    bug in any compiled module needs a copy with no binaries at all.
    """
    left_out = shutil.ignore_patterns("__pycache__", *(["*.so", "*.pyd"] if uncompiled else []))
    with TemporaryDirectory(prefix="cardproof-mutant-") as name:
        package = Path(name) / "cardproof"
        shutil.copytree(_ENGINE, package, ignore=left_out)
        if mutant is not None:
            (package / mutant.file).write_text(mutated_source(mutant), encoding="utf-8")
        yield Path(name)


def failure(check: str, copy: Path) -> Catch | None:
    """The proof or the test that fails. It is no catch if Z3 gives up, or if the check crashes."""
    if _is_test(check):
        done = _python(copy, "pytest", "-xq", "--tb=no", "-p", "no:cacheprovider", check)
        failed = re.search(r"^FAILED ([^\s\[]+)", done.stdout, re.MULTILINE)
        if done.returncode == _PYTEST_FOUND_FAILURES and failed:
            return Catch(failed[1])
        if done.returncode == 0:
            return None
    else:
        done = _python(copy, "cardproof_proofs.cli", "--json", *check.split())
        if done.stdout:
            rows = json.loads(done.stdout)["theorems"]  # it, and those that it rests on
            return next(filter(None, map(catch_in, rows)), None)
    last_line = (done.stdout + done.stderr).strip().rpartition("\n")[2]
    raise CardproofError(f"{check} could not run: {last_line}")


def first_failure(checks: Sequence[str], copy: Path) -> Catch | None:
    """The theorems are proved in one run, since they rest on the same lemmas."""
    theorems = " ".join(check for check in checks if not _is_test(check))
    runs = [*filter(_is_test, checks), *filter(None, [theorems])]
    return next(filter(None, (failure(run, copy) for run in runs)), None)


def catch_in(row: Mapping[str, str]) -> Catch | None:
    if row["status"] == Status.REFUTED:
        return Catch(row["name"])
    cause = _PLACE_AND_CAUSE.search(row["detail"])
    return Catch(row["name"], cause[0]) if cause and _Z3_GAVE_UP not in row["detail"] else None


def _is_test(check: str) -> bool:
    return "/" in check


def _true_theorems(names: Sequence[str]) -> list[str]:
    return [each.name for each in select(names) if each.expected is Status.PROVED]


def _python(copy: Path, module: str, *arguments: str) -> subprocess.CompletedProcess[str]:
    path = os.pathsep.join(filter(None, [str(copy), os.environ.get("PYTHONPATH")]))
    return subprocess.run(
        [sys.executable, "-m", module, *arguments],
        env=os.environ | {"PYTHONPATH": path, "HYPOTHESIS_STORAGE_DIRECTORY": str(copy / "found")},
        capture_output=True,
        text=True,
        check=False,
    )
