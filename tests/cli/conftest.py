import io
import json
import sys
from tempfile import TemporaryFile
from typing import NamedTuple

import pytest

from cardproof.cli import main


class Ended(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def shell(monkeypatch, capsys):
    """Runs `canfield-solve ...` or `cardproof ...` through its entry point, in this process."""

    def run(line, *more, stdin=""):
        monkeypatch.setattr(sys, "argv", [*line.split(), *map(str, more)])
        with TemporaryFile() as typed, pytest.raises(SystemExit) as ending:
            typed.write(stdin.encode())
            typed.seek(0)
            monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(typed))
            getattr(main, sys.argv[0].replace("-", "_"))()
        return Ended(ending.value.code, *capsys.readouterr())

    return run
