"""Runs checks on a temporary copy of the engine."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import cardproof
from cardproof.errors import CardproofError
from cardproof_proofs.claims import Status
from cardproof_proofs.discovery import modules_under, select
from cardproof_proofs.mutants import Game, Mutant, games

_ENGINE = Path(cardproof.__file__).parent
_PYTEST_FOUND_FAILURES = 1


def all_games() -> list[Game]:
    return [module.GAME for module in modules_under(games)]


def mutated_source(mutant: Mutant) -> str:
    source = (_ENGINE / mutant.file).read_text(encoding="utf-8")
    if (count := source.count(mutant.old)) != 1:
        raise CardproofError(f"the text for '{mutant.name}' is in {mutant.file} {count} times")
    return source.replace(mutant.old, mutant.new)


def checks_for(game: Game, mutant: Mutant) -> list[str]:
    """Theorem names or test paths, likeliest first."""
    first = [mutant.try_first] if mutant.try_first else []
    if mutant.file not in game.proved_files:
        return list(dict.fromkeys([*first, *game.tests]))
    return [each.name for each in select([*first, game.name]) if each.expected is Status.PROVED]


@contextmanager
def engine_copy(mutant: Mutant | None) -> Iterator[Path]:
    """A folder whose `cardproof` package has the bug, or none."""
    with TemporaryDirectory(prefix="cardproof-mutant-") as name:
        package = Path(name) / "cardproof"
        shutil.copytree(_ENGINE, package, ignore=shutil.ignore_patterns("__pycache__"))
        if mutant is not None:
            target = package / mutant.file
            target.write_text(mutated_source(mutant), encoding="utf-8")
            for binary in target.parent.glob(f"{target.stem}.*.so"):
                binary.unlink()  # it would shadow the source
        yield Path(name)


def failure(check: str, copy: Path) -> str | None:
    """The theorem that is refuted or the test that fails. A crash or an `unknown` is no catch."""
    if "/" in check:
        done = _python(copy, "pytest", "-xq", "--tb=no", "-p", "no:cacheprovider", check)
        failed = re.search(r"^FAILED ([^\s\[]+)", done.stdout, re.MULTILINE)
        if done.returncode == _PYTEST_FOUND_FAILURES and failed:
            return failed[1]
        if done.returncode == 0:
            return None
    else:
        done = _python(copy, "cardproof_proofs.cli", "--json", check)
        if done.stdout:
            refuted = json.loads(done.stdout)["theorems"][0]["status"] == Status.REFUTED
            return check if refuted else None
    last_line = (done.stdout + done.stderr).strip().rpartition("\n")[2]
    raise CardproofError(f"{check} could not run: {last_line}")


def _python(copy: Path, module: str, *arguments: str) -> subprocess.CompletedProcess[str]:
    path = os.pathsep.join(filter(None, [str(copy), os.environ.get("PYTHONPATH")]))
    return subprocess.run(
        [sys.executable, "-m", module, *arguments],
        env=os.environ | {"PYTHONPATH": path, "HYPOTHESIS_STORAGE_DIRECTORY": str(copy / "found")},
        capture_output=True,
        text=True,
        check=False,
    )
