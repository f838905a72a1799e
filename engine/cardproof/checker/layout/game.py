"""The layout game of docs/relaxations.md, with cards at hand."""

import cython

if not cython.compiled:
    from cardproof.checker.intrinsics import Position, has, least, only, position, size
    from cardproof.checker.layout.piles import Piles, suit_of, twin_of
    from cardproof.checker.position_set import PositionSet
    from cardproof.checker.proved.lookup import in_reach, is_present
    from cardproof.checker.proved.twin_game import due, is_won, reserve_top, safe_card, talon_card
    from cardproof.checker.start import Start, card_at


class LayoutGame:
    """Builds each result of the position `here` in `after`, and notes if one is missing.

    Pile `p` is `sizes[p]` cards from `cards[52 * p]`, bottom first. -1 is no card and no pair.
    """

    def __init__(self, start: Start, known: PositionSet) -> None:
        if not cython.compiled:
            self.cards, self.sizes, self.tops = [0] * (4 * 52), [0] * 4, [0] * 4
        self.start, self.known = start, known
        self.here, self.after = Piles(), Piles()
        self.piles = self.due = 0
        self.keeps_moves = True
        self.is_malformed = False

    def holds(self) -> bool:
        start, known = self.start, self.known
        waste = min(start.waste, start.dealt_size)
        self._enter(position(start.tableau, start.founded, start.bottoms, start.across, waste))
        self._begin(waste)
        self._finish()
        if not self.keeps_moves:
            return False
        for slot in range(known.slots):
            if known.is_used(slot) and not (known.report(slot) and self._is_closed(slot)):
                return False
        return True

    def _is_closed(self, slot: int) -> bool:
        tableau, founded = self.known.tableau(slot), self.known.founded(slot)
        bottoms, across = self.known.bottoms(slot), self.known.across(slot)
        here = position(tableau, founded, bottoms, across, self.known.waste(slot))
        self.is_malformed = not self._enter(here)
        if self.is_malformed or is_won(self.start, tableau, founded):
            return False
        self.due = due(self.start, tableau, founded)
        self._move_loose_cards(here)
        self._move_within_tableau()
        return self.keeps_moves

    def _enter(self, sets: Position) -> bool:
        """Work out the shape of the tableau, and say whether it has one."""
        here, laid = self.here, 0
        here.read(sets)
        bottoms, built = here.bottoms, here.tableau & ~here.bottoms
        self.piles, self.keeps_moves = here.piles(), True
        for pile in range(self.piles):
            card = least(bottoms)
            bottoms &= ~only(card)
            for depth in range(52):
                self.cards[52 * pile + depth] = self.tops[pile] = card
                self.sizes[pile] = depth + 1
                laid |= only(card)
                pair = (card + 25) % 26
                child = pair + 26 * (card // 26)
                if has(sets.across, pair) or has(sets.across, pair + 26):
                    child = twin_of(child)
                if self._parent(pair) < 0 or not has(built, child):
                    break
                here.build(child, card)
                card = child
        return laid == here.tableau and here.across == sets.across

    def _move_loose_cards(self, here: Position) -> None:
        top = self._reserve_top(self.here)
        if top:
            self._move_loose(least(top), here.waste)
        places, unplayed = in_reach(self.start, here, here.waste), ~self.here.played()
        for slot in range(self.start.dealt_size):
            card = talon_card(self.start, slot) & unplayed
            place = size(self.start.talon_before(slot) & unplayed)
            if card and has(places, place):
                self._move_loose(least(card), place)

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
                if self.start.moves_runs or (self.start.moves_tops and card == top):
                    self._move_onto_tops(card, waste, pile)
                    if self.start.tableau_to_space or self.start.free:
                        self._move_to_space(card, waste)

    def _move_up(self, card: int, waste: int, swaps: bool) -> None:
        if not has(self.due, card):
            return
        self._begin(waste)
        if swaps:
            self.after.swap_names(card)
        suit = suit_of(card)
        for height in range(self.after.heights[suit], card % 13):
            lower = card_at(suit, height)
            if has(self.after.tableau, lower):
                self.after.swap_names(lower)
            self.after.send_up(lower)
        self.after.send_up(card)
        self._finish()

    def _move_to_space(self, card: int, waste: int) -> None:
        if self.piles < 4:
            self._begin(waste)
            self.after.start_pile(card)
            self._finish()

    def _move_onto_tops(self, card: int, waste: int, source: int) -> None:
        """Try a chain of each length that the hand can supply, from none."""
        hand, pair, links = self.start.free & ~self.here.played(), self._parent(card % 26), 0
        while pair >= 0:
            for pile in range(self.piles):
                if pile != source and self.tops[pile] % 26 == pair:
                    self._move_by_chain(card, waste, links, self.tops[pile])
            twins = hand & (only(pair) | only(pair + 26))
            if not twins:
                return
            hand &= ~only(least(twins))
            pair, links = self._parent(pair), links + 1

    def _move_by_chain(self, card: int, waste: int, links: int, top: int) -> None:
        self._begin(waste)
        for _ in range(links):
            pair = self._parent(card % 26)
            link = pair if has(self.start.free & ~self.after.played(), pair) else pair + 26
            self.after.build(card, link)
            card = link
        self.after.build(card, top)
        self._finish()

    def _begin(self, waste: int) -> None:
        self.after.become(self.here)
        self.after.waste = waste

    def _finish(self) -> None:
        after = self.after
        while True:
            top = self._reserve_top(after)
            if top and self.start.autofill and after.piles() < 4:
                after.start_pile(least(top))
            safe = safe_card(self.start, after.tableau, after.founded)
            if not (safe and self.start.plays_safe):
                break
            if self._may_swap(after, least(safe)):
                after.lift(twin_of(least(safe)))  # back to the hand, if it was placed
            after.send_up(least(safe))
        if not is_present(self.start, self.known, after.sets()):
            self.keeps_moves = False

    def _parent(self, pair: int) -> int:
        return (pair + 1) % 26 if self.start.build_on_base or pair % 13 < 12 else -1

    def _reserve_top(self, piles: Piles) -> int:
        return reserve_top(self.start, self.start.reserve & ~piles.played())

    def _may_swap(self, piles: Piles, card: int) -> bool:
        twins = only(card) | only(twin_of(card))
        return self.start.free & ~piles.founded & twins == twins
