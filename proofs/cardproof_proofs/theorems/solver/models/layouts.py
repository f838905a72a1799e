"""Any tableau, as the card that each card lies on, in the kernel's numbers.

`real_moves` proves that the spec's tables and moves have this form.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Final

from cardproof_proofs.theorems.solver.models.numbering import BUILDABLE, CARDS
from cardproof_proofs.theorems.solver.models.words import Word, at_least
from cardproof_spec.logic import And, Bool, Iff, Implies, Not, Or

PAIRS: Final = range(26)
PILES: Final = 4


def cards_of(pair: int) -> tuple[int, int]:
    return pair % 26, pair % 26 + 26


@dataclass(frozen=True, eq=False)
class Layout:
    tableau: Word
    bottoms: Word
    on_second: Word
    """The built cards that lie on the second twin of their parent pair."""

    @cached_property
    def built(self) -> Word:
        return self.tableau & ~self.bottoms

    def lies_on(self, card: int, under: int) -> Bool:
        """`under` must be of the card's parent pair."""
        return And(self.built.has(card), Iff(self.on_second.has(card), under >= 26))

    def under(self, cards: Word) -> Word:
        """The cards on which those lie."""
        return Word.of_bits(
            {
                under: Or(*(And(cards.has(c), self.lies_on(c, under)) for c in cards_of(under - 1)))
                for under in CARDS
            }
        )

    @cached_property
    def tops(self) -> Word:
        return self.tableau & ~self.under(self.built)

    @cached_property
    def crossed(self) -> Word:
        """The pairs with a card that lies on the parent with the other twin number."""
        return Word.of_bits(
            {
                pair: Or(*map(self.lies_on, cards_of(pair), reversed(cards_of(pair + 1))))
                for pair in PAIRS
            }
        )

    @cached_property
    def has_space(self) -> Bool:
        return Not(at_least(self.bottoms, PILES)[PILES])

    @cached_property
    def is_valid(self) -> Bool:
        return And(
            self.bottoms.lies_in(self.tableau),
            Not(at_least(self.bottoms, PILES + 1)[PILES + 1]),
            *self._each_card_bears_one_at_most(),
        )

    def _each_card_bears_one_at_most(self) -> Iterator[Bool]:
        for under in CARDS:
            first, second = (self.lies_on(card, under) for card in cards_of(under - 1))
            yield Not(And(first, second))
            yield Implies(Or(first, second), (self.tableau & BUILDABLE).has(under))


def any_layout(name: str = "") -> Layout:
    parts = ("tableau", "bottoms", "on_second")
    return Layout(*(Word.unknown(name + part, len(CARDS)) for part in parts))
