"""The layout game of docs/relaxations.md. With no free cards it is Canfield itself."""

import cython

from cardproof.certificate.claims import Loss

if not cython.compiled:
    from cardproof.checker.game import Game
    from cardproof.checker.intrinsics import empty, has, least, only
    from cardproof.checker.position import twin_of


class LayoutGame(Game):
    """Pile `p` is `sizes[p]` cards from `cards[52 * p]`, bottom first."""

    def __init__(self, loss: Loss) -> None:
        super().__init__(loss)
        if not cython.compiled:
            self.cards, self.sizes, self.tops = [0] * (4 * 52), [0] * 4, [0] * 4
        rules = loss.state.rules
        self.moves_runs, self.moves_tops = rules.groups == "any", rules.groups != "pile"
        self.part_starts_pile = rules.tableau_to_space or self.free != 0
        self.piles = 0

    def _lay_out(self, crossed: int) -> bool:
        here, laid = self.here, empty()
        bottoms, built = here.bottoms, here.tableau & ~here.bottoms
        self.piles = here.piles()
        for pile in range(self.piles):
            card = least(bottoms)
            bottoms &= ~only(card)
            for depth in range(52):
                self.cards[52 * pile + depth] = self.tops[pile] = card
                self.sizes[pile] = depth + 1
                laid |= only(card)
                pair = (card + 25) % 26
                child = pair + 26 * (card // 26)
                if has(crossed, pair):
                    child = twin_of(child)
                if self.parent[pair] < 0 or not has(built, child):
                    break
                here.build(child, card)
                card = child
        return laid == here.tableau and crossed == here.crossed()

    def _move_loose(self, card: int, waste: int) -> None:
        self._move_up(card, waste, False)
        self._move_onto_tops(card, waste, -1)
        self._move_to_space(card, waste)

    def _move_within_tableau(self) -> None:
        waste = self.here.waste
        for pile in range(self.piles):
            top = self.tops[pile]
            self._move_up(top, waste, False)
            if self._may_swap(self.here, top):
                self._move_up(twin_of(top), waste, True)
            self._move_onto_tops(self.cards[52 * pile], waste, pile)
            for depth in range(1, self.sizes[pile]):
                card = self.cards[52 * pile + depth]
                if self.moves_runs or (self.moves_tops and card == top):
                    self._move_onto_tops(card, waste, pile)
                    if self.part_starts_pile:
                        self._move_to_space(card, waste)

    def _move_up(self, card: int, waste: int, swaps: bool) -> None:
        if has(self.due, card):
            self._begin(waste)
            if swaps:
                self.after.swap_names(card)
            self._send_up_cards_below(card)
            self.after.send_up(card)
            self._finish()

    def _move_to_space(self, card: int, waste: int) -> None:
        if self.piles < 4:
            self._begin(waste)
            self.after.start_pile(card)
            self._finish()

    def _move_onto_tops(self, card: int, waste: int, source: int) -> None:
        """Try a chain of each length that the hand can supply, from none."""
        hand, pair, links = self._hand(self.here), self.parent[card % 26], 0
        while pair >= 0:
            for pile in range(self.piles):
                if pile != source and self.tops[pile] % 26 == pair:
                    self._move_by_chain(card, waste, links, self.tops[pile])
            twins = hand & (only(pair) | only(pair + 26))
            if not twins:
                return
            hand &= ~only(least(twins))
            pair, links = self.parent[pair], links + 1

    def _move_by_chain(self, card: int, waste: int, links: int, top: int) -> None:
        self._begin(waste)
        for _ in range(links):
            link = self._next_link(self.parent[card % 26])
            self.after.build(card, link)
            card = link
        self.after.build(card, top)
        self._finish()
