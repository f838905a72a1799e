"""Runs another installed cardproof, such as an earlier release, in one child process."""

import json
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, Final

from benchmarks.runs import Effort, Run
from cardproof.canfield import Rules
from cardproof.canfield.rules import rule_fields
from cardproof.errors import InvalidInputError, quoted
from cardproof.solver import Verdict

_PROGRAM: Final = Path(__file__).with_name("answering.py")


class Installation:
    column = "other"

    def __init__(
        self, python: str, child: subprocess.Popen[bytes], errors: IO[bytes], effort: Effort
    ) -> None:
        assert child.stdin is not None and child.stdout is not None
        self._questions, self._answers, self._errors = child.stdin, child.stdout, errors
        self._python, self._effort, self._backend = python, effort, ""
        self.name = f"the other cardproof {self._answer('to start', 'version')['version']}"

    @property
    def title(self) -> str:
        return f"{self.name}, {self._backend}, run by {self._python}; timed in the same way"

    def run(self, rules: Rules, seed: int) -> Run:
        question = {"rules": rule_fields(rules), "seed": seed, "options": self._effort._asdict()}
        with suppress(BrokenPipeError):  # the missing answer says why
            self._questions.write(json.dumps(question).encode() + b"\n")
        answer = self._answer(f"on seed {seed}", "verdict")
        self._backend = answer.pop("backend")
        return Run(seed=seed, verdict=Verdict(answer.pop("verdict")), **answer)

    def _answer(self, when: str, key: str) -> dict[str, Any]:
        line = self._answers.readline()
        with suppress(ValueError):
            if isinstance(answer := json.loads(line), dict) and key in answer:
                return answer
        self._errors.seek(0)
        last_error = self._errors.read().decode(errors="replace").strip().rpartition("\n")[2]
        cause = f"it printed {quoted(line.decode(errors='replace'))}" if line else last_error
        raise InvalidInputError(f"{self._python} failed {when}: {cause or 'it gave no answer'}")


@contextmanager
def installation(python: str, effort: Effort) -> Iterator[Installation]:
    """`-I` keeps this checkout and PYTHONPATH from standing in for the child's own cardproof."""
    command, pipe = [python, "-I", str(_PROGRAM)], subprocess.PIPE
    with TemporaryFile() as errors:
        try:
            child = subprocess.Popen(command, bufsize=0, stdin=pipe, stdout=pipe, stderr=errors)
        except OSError as error:
            raise InvalidInputError(f"cannot run {python}: {error.strerror}") from error
        with child:
            try:
                yield Installation(python, child, errors, effort)
            finally:
                child.kill()
