"""The piles of one position, with its cards numbered as in docs/relaxations.md.

Card `c` is `c % 13` ranks above the base, belongs to pair `c % 26` and has twin number `c // 26`.
-1 stands for no card and for no pair.
"""

import cython

if not cython.compiled:
    from cardproof.checker.intrinsics import Position, has, only, position, size
    from cardproof.checker.start import card_at


def suit_of(card: int) -> int:
    return card % 2 + 2 * (card // 26)


def twin_of(card: int) -> int:
    return (card + 26) % 52


class Piles:
    """`under` gives the card that each built card lies on.

    `across` is the set of built cards whose twin number is not that of the card under them.
    """

    def __init__(self) -> None:
        if not cython.compiled:
            self.under, self.heights = [-1] * 52, [0] * 4
        self.tableau = self.founded = self.bottoms = self.across = self.waste = 0

    def read(self, sets: Position) -> None:
        self.tableau, self.founded, self.bottoms = sets.tableau, sets.founded, sets.bottoms
        self.waste = sets.waste
        self.across = 0
        for card in range(52):
            self.under[card] = -1
        for suit in range(4):
            height = 0
            while height < 13 and has(self.founded, card_at(suit, height)):
                height += 1
            self.heights[suit] = height

    def sets(self) -> Position:
        return position(self.tableau, self.founded, self.bottoms, self.across, self.waste)

    def become(self, other: "Piles") -> None:
        self.tableau, self.founded, self.bottoms = other.tableau, other.founded, other.bottoms
        self.across, self.waste = other.across, other.waste
        self.under[:] = other.under
        self.heights[:] = other.heights

    def played(self) -> int:
        """The cards that have left the reserve, the talon and the hand."""
        return self.tableau | self.founded

    def piles(self) -> int:
        return size(self.bottoms)

    def start_pile(self, card: int) -> None:
        self.tableau |= only(card)
        self.bottoms |= only(card)
        self._lay(card, -1)

    def build(self, card: int, under: int) -> None:
        """Make a card a built one. Whatever lies on it comes along."""
        self.tableau |= only(card)
        self.bottoms &= ~only(card)
        self._lay(card, under)

    def lift(self, card: int) -> None:
        self.tableau &= ~only(card)
        self.bottoms &= ~only(card)
        self._lay(card, -1)

    def send_up(self, card: int) -> None:
        self.lift(card)
        self.founded |= only(card)
        self.heights[suit_of(card)] += 1

    def swap_names(self, card: int) -> None:
        """Let a card and its twin, neither of them on a foundation, change places."""
        twin = twin_of(card)
        if has(self.tableau, card) != has(self.tableau, twin):
            self.tableau ^= only(card) | only(twin)
        if has(self.bottoms, card) != has(self.bottoms, twin):
            self.bottoms ^= only(card) | only(twin)
        under_card = self.under[card]
        self._lay(card, self.under[twin])
        self._lay(twin, under_card)
        for child in range((card + 25) % 26, 52, 26):
            if self.under[child] >= 0:
                self._lay(child, twin_of(self.under[child]))

    def _lay(self, card: int, under: int) -> None:
        self.under[card] = under
        self.across &= ~only(card)
        if under >= 0 and (under < 26) != (card < 26):
            self.across |= only(card)
