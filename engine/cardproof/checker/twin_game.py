"""The twin game of docs/relaxations.md, which forgets the layout."""

import cython

from cardproof.certificate.claims import Loss

if not cython.compiled:
    from cardproof.checker.game import Game
    from cardproof.checker.intrinsics import has, least, only, size
    from cardproof.checker.position import Position, twin_of


class TwinGame(Game):
    def __init__(self, loss: Loss) -> None:
        super().__init__(loss)
        if not cython.compiled:
            self.counts, self.built = [0] * 26, [0] * 26
        self.has_space = False
        self.with_room = 0
        self.joining = 0
        """The parents of the pairs that need a pile."""

    def _lay_out(self, crossed: int) -> bool:
        here = self.here
        for pair in range(26):
            self.counts[pair] = has(here.tableau, pair) + has(here.tableau, pair + 26)
            bottoms = has(here.bottoms, pair) + has(here.bottoms, pair + 26)
            self.built[pair] = self.counts[pair] - bottoms
        self.with_room = self.joining = 0
        if self._keeps_bottoms(here):
            self._count_with_bottoms()
            return crossed == 0 and size(here.bottoms) == 4
        self._count_without_bottoms()
        return crossed == 0 and here.bottoms == 0

    def _keeps_bottoms(self, position: "Position") -> bool:
        return self.autofill and self._reserve_top(position) >= 0

    def _count_with_bottoms(self) -> None:
        self.has_space = False
        for pair in range(26):
            if self.counts[pair] > self.built[(pair + 25) % 26]:
                self.with_room |= only(pair)

    def _count_without_bottoms(self) -> None:
        piles = 0
        for pair in range(26):
            above = (pair + 1) % 26
            if self.parent[pair] < 0:
                piles += self.counts[pair]
                if self.counts[above] > 0:
                    self.with_room |= only(above)
            elif self.counts[pair] > self.counts[above]:
                piles += self.counts[pair] - self.counts[above]
                self.joining |= only(above)
            elif self.counts[pair] < self.counts[above]:
                self.with_room |= only(above)
        self.has_space = piles < 4

    def _forget(self) -> None:
        if not self._keeps_bottoms(self.after):
            self.after.bottoms = 0

    def _move_loose(self, card: int, waste: int) -> None:
        if has(self.due, card):
            self._begin(waste)
            self._send_up_cards_below(card)
            self.after.send_up(card)
            self._finish()
        self._move(card, waste, False)

    def _move_within_tableau(self) -> None:
        here = self.here
        cards = self.due | here.bottoms
        while cards:
            card = least(cards)
            cards &= ~only(card)
            if has(here.bottoms, card):
                self._move(card, here.waste, False)
            by_other_name = self._may_swap(here, card) and has(here.tableau, twin_of(card))
            if has(self.due, card) and (has(here.tableau, card) or by_other_name):
                self._move(card, here.waste, True)

    def _move(self, card: int, waste: int, goes_up: bool) -> None:
        """Place a card, or send it up from the tableau: at once, or else after each chain."""
        pair = card % 26 if goes_up else self.parent[card % 26]
        if self.has_space or (pair >= 0 and has(self.with_room, pair)):
            self._move_after_chain(card, waste, goes_up, -1)
            return
        lowest_pairs = self.joining
        if pair >= 0:
            lowest_pairs |= only(pair)
        hand = self._hand(self.here)
        while lowest_pairs:
            lowest = least(lowest_pairs)
            lowest_pairs &= ~only(lowest)
            if has(hand, lowest) or has(hand, lowest + 26):
                self._move_after_chain(card, waste, goes_up, lowest)

    def _move_after_chain(self, card: int, waste: int, goes_up: bool, lowest: int) -> None:
        self._begin(waste)
        if goes_up:
            self._send_up_cards_below(card)
        if lowest >= 0 and not self._place_chain(lowest):
            return
        if goes_up:
            if not has(self.after.tableau, card):
                self.after.swap_names(card)
            self.after.send_up(card)
        else:
            self.after.build(card, -1)
        self._finish()

    def _place_chain(self, pair: int) -> bool:
        while True:
            link = self._next_link(pair)
            pair = self.parent[pair]
            if link < 0 or pair < 0:
                return False
            self.after.build(link, -1)
            if has(self.with_room, pair):
                return True
