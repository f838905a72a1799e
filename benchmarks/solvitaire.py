"""Runs Solvitaire, the published solver, on one deal."""

import subprocess
from dataclasses import dataclass
from typing import Final

from benchmarks.runs import Run
from cardproof.canfield import Rules
from cardproof.errors import InvalidInputError, quoted
from cardproof.solver import Verdict

TIMEOUT_MILLISECONDS: Final = 10_000
_GAME_TYPES: Final = {"solvitaire": "canfield", "solvitaire-strict": "canfield-strict"}
_MAX_SEED: Final = 2**31 - 1
_HUNG_AFTER_SECONDS: Final = 120
_FIELDS_PER_SEARCH: Final = 11
_VERDICTS: Final = {
    "solved": Verdict.WINNABLE,
    "unsolvable": Verdict.UNWINNABLE,
    "timed-out": Verdict.UNKNOWN,
    "memory-limit-reached": Verdict.UNKNOWN,
}


@dataclass(frozen=True, slots=True)
class Solvitaire:
    path: str

    name = "Solvitaire"
    column = "solvitaire"
    title = (
        f"Solvitaire, smart-solvability, timeout {TIMEOUT_MILLISECONDS} ms; "
        "times are its own, for search alone"
    )

    @staticmethod
    def for_deals(path: str, rules: Rules, seeds: range) -> "Solvitaire":
        if rules.name not in _GAME_TYPES:
            names = " or ".join(_GAME_TYPES)
            raise InvalidInputError(f"Solvitaire plays the rules {names}, not {rules.name}")
        if seeds[-1] > _MAX_SEED:
            raise InvalidInputError(f"Solvitaire takes seeds up to {_MAX_SEED}")
        return Solvitaire(path)

    def run(self, rules: Rules, seed: int) -> Run:
        command = (
            *(self.path, "--type", _GAME_TYPES[rules.name], "--random", str(seed), "--classify"),
            *("--streamliners", "smart-solvability", "--timeout", str(TIMEOUT_MILLISECONDS)),
        )
        try:
            ended = subprocess.run(
                command,
                capture_output=True,
                text=True,
                errors="replace",
                check=True,
                timeout=_HUNG_AFTER_SECONDS,
            )
        except (OSError, subprocess.SubprocessError) as error:
            raise InvalidInputError(f"Solvitaire failed on seed {seed}: {error}") from error
        return parse_classification(seed, ended.stdout)


def parse_classification(seed: int, output: str) -> Run:
    """Read the seed, a streamlined search, a full search (blank if not needed) and the verdict.

    The time is Solvitaire's own, for both searches. It leaves out starting, dealing and freeing
    memory, and is rounded down to milliseconds, all of which favours Solvitaire.
    """
    fields = [field.strip() for field in output.split(",")]
    if len(fields) != 2 * _FIELDS_PER_SEARCH + 2 or fields[-1] not in _VERDICTS:
        raise InvalidInputError(
            f"Solvitaire's answer for seed {seed} is not known: {quoted(output)}"
        )
    searches = (fields[1:], fields[1 + _FIELDS_PER_SEARCH :])
    return Run(
        seed=seed,
        verdict=_VERDICTS[fields[-1]],
        seconds=sum(int(search[1] or 0) for search in searches) / 1000,
        states=sum(int(search[2] or 0) for search in searches),
    )
