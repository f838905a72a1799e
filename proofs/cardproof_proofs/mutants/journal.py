"""What a run has caught so far, so that another can go on from there."""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import Final

from cardproof_proofs.mutants.planting import Catch

_SOURCES: Final = ("engine", "spec", "proofs", "tests")


class Journal:
    """A line of JSON for each catch. It counts only for the sources that it was made on."""

    def __init__(self, file: Path, *, resume: bool) -> None:
        self.catches: dict[str, Catch] = {}
        self._file, self._sources, self._lock = file, _fingerprint(), Lock()
        file.parent.mkdir(exist_ok=True)
        for line in file.read_bytes().splitlines() if resume and file.exists() else []:
            with suppress(ValueError):  # a run may have been killed in mid-line
                sources, title, check, cause = json.loads(line)
                if sources == self._sources:
                    self.catches[title] = Catch(check, cause)

    def note(self, title: str, catch: Catch | None) -> Catch | None:
        if catch:
            with self._lock, self._file.open("a", encoding="utf-8") as file:
                print(json.dumps([self._sources, title, catch.check, catch.cause]), file=file)
        return catch


def _fingerprint() -> str:
    files = (file for root in _SOURCES for file in sorted(Path(root).rglob("*.p[xy]*")))
    sources = (file.read_bytes() for file in files if file.suffix in (".py", ".pxd"))
    return sha256(b"".join(sources)).hexdigest()
