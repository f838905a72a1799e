"""Plants rule bugs in a copy of the engine, to show that the checks can fail.

Each module in `games/` lists the bugs of one game, or of one part of the engine, in `GAME`.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Mutant:
    name: str
    file: str
    """Its path inside the `cardproof` package."""
    old: str
    """Text that occurs exactly once in the file."""
    new: str
    try_first: str = ""
    """The theorem, topic or test path likeliest to catch it. This only saves time."""
    also: tuple[tuple[str, str], ...] = ()
    """More pairs of old and new text, for a bug in several places of the file."""


@dataclass(frozen=True)
class Game:
    name: str
    proved_files: tuple[str, ...]
    """A bug in one of these counts as caught only if a proof fails."""
    tests: tuple[str, ...]
    """Paths from the project's root, for bugs in other files."""
    mutants: tuple[Mutant, ...]
    theorems: tuple[str, ...] = ()
    """Games, topics or theorems, as `cardproof-prove` knows them, to try before the tests.

    With none, a bug in a proved file is put to the theorems under `name`.
    """
