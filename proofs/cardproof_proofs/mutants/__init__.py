"""Plants rule bugs in a copy of the engine, to show that the checks can fail.

Each module in `games/` lists one game's bugs in `GAME`.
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


@dataclass(frozen=True)
class Game:
    name: str
    """As `cardproof-prove` knows it."""
    proved_files: tuple[str, ...]
    """A bug in one of these counts as caught only if a theorem is refuted."""
    tests: tuple[str, ...]
    """Paths from the project's root, for bugs in other files."""
    mutants: tuple[Mutant, ...]
