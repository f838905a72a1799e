"""Sets of the spec's cards as the kernel's words, by the solver's own numbering."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Final

from cardproof.solver.pairs.encoding import card_numbers
from cardproof_proofs.canfield import bridge
from cardproof_proofs.canfield.unknowns import RULES
from cardproof_proofs.theorems.solver.models.source import games
from cardproof_proofs.theorems.solver.models.words import WIDTH, Word
from cardproof_spec.canfield.cards import ACE, KING, PACK_SIZE, is_red, rank
from cardproof_spec.logic import Bool

CARDS: Final = range(PACK_SIZE)
BUILDABLE: Final[Word] = (
    Word([RULES.build_on_base] * WIDTH) & games.BASES | games.ALL & ~games.BASES
)


@dataclass(frozen=True)
class Numbering:
    base: int
    numbers: dict[int, int]
    """The kernel's number for each of the spec's cards."""

    @property
    def case(self) -> str:
        return f"base {self.base}"

    def holds(self, cards: Word, card: int) -> Bool:
        return cards.has(self.numbers[card])

    def cards_where(self, belongs: Callable[[int], Bool]) -> Word:
        return Word.of_bits({self.numbers[card]: belongs(card) for card in CARDS})


def numberings() -> Iterator[Numbering]:
    for base in range(ACE, KING + 1):
        numbers = card_numbers(base)
        yield Numbering(base, dict(zip(bridge.numbers(numbers), numbers.values(), strict=True)))


def twin_of(card: int) -> int:
    (twin,) = (
        other
        for other in CARDS
        if other != card and (rank(other), is_red(other)) == (rank(card), is_red(card))
    )
    return twin
