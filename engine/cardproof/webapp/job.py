"""What a task has besides its request."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from cardproof.canfield.formats.typed.text import MOST_BYTES
from cardproof.solver.limits import Progress


@dataclass(frozen=True, slots=True)
class Job:
    received: Path
    """The file that came with the request, if one did."""
    to_send: Path
    """A file that is written here goes with the answer."""
    report: Callable[[str, float | None], None]
    """Says what is being done, and what share of it is done if that is known."""

    def received_text(self) -> bytes:
        """One byte more than the readers take, so that they refuse a longer file."""
        with self.received.open("rb") as file:
            return file.read(MOST_BYTES + 1)

    def search_progress(self, doing: str) -> Progress:
        return lambda states, _: self.report(f"{doing}: {states:,} positions searched", None)
