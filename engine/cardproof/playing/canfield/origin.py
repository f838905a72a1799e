"""Where a game's cards came from."""

from dataclasses import dataclass
from typing import Literal

from cardproof.canfield import Rules, State, deal
from cardproof.canfield.deals import pysol_name


@dataclass(frozen=True, slots=True)
class Deal:
    """The first position, and its seed, its PySolFC number or the name of its file."""

    kind: Literal["seed", "pysol", "file"]
    name: int | str
    start: State

    @staticmethod
    def of_seed(seed: int, rules: Rules) -> "Deal":
        return Deal("seed", seed, deal(seed=seed, rules=rules))

    @staticmethod
    def of_pysol(number: str, rules: Rules) -> "Deal":
        return Deal("pysol", pysol_name(number), deal(pysol=number, rules=rules))

    def is_same(self, other: "Deal") -> bool:
        """A file is known by its cards, since it can be renamed or rewritten."""
        return (self.kind, self.start) == (other.kind, other.start)

    def __str__(self) -> str:
        return f"{'PySolFC' if self.kind == 'pysol' else self.kind} {self.name}"
