"""What the layout game and the twin game of docs/relaxations.md have in common."""

from array import array

import cython

from cardproof.certificate.claims import Loss
from cardproof.certificate.reductions import Reduction
from cardproof.checker.start import numbered, set_of

if not cython.compiled:
    from cardproof.checker.intrinsics import empty, has, only, size
    from cardproof.checker.position import Position, card_at, suit_of, twin_of

# Nothing checks this at run time. A card has at most 26 chains for each of its two kinds of move.
_MOST_MOVES = 4096


class Game:
    """Lists where the moves from the position `here` lead, building each result in `after`."""

    def __init__(self, loss: Loss) -> None:
        if not cython.compiled:
            self.reserve, self.talon, self.parent = [0] * 13, [0] * 34, [0] * 26
        state, rules = loss.state, loss.state.rules
        reserve = numbered(state, state.reserve[::-1])
        talon = numbered(state, state.waste + state.stock[::-1])
        dealt = talon if loss.dealt is None else talon[: loss.dealt]
        for index, card in enumerate(reserve):
            self.reserve[index] = card
        for index, card in enumerate(dealt):
            self.talon[index] = card
        self.reserve_size, self.talon_size = len(reserve), len(dealt)
        self.dealt, self.free = set_of(dealt), set_of(talon[len(dealt) :])
        for pair in range(26):
            self.parent[pair] = (pair + 1) % 26 if rules.build_on_base or pair % 13 < 12 else -1
        self.draw, self.redeals = rules.draw, rules.passes is None
        self.autofill, self.build_on_base = rules.autofill, rules.build_on_base
        self.plays_safe = Reduction.SAFE_MOVES in loss.reductions
        self.stops_at_empty_reserve = Reduction.EMPTY_RESERVE in loss.reductions
        self.here, self.after = Position(), Position()
        self.results = memoryview(array("Q", [0]) * (4 * _MOST_MOVES))
        self.result_count = self.due = 0

    def enter(self, records: memoryview, at: int) -> bool:
        """Make a record the position `here`, unless it is no position of this game."""
        self.here.read(records, at)
        self.result_count = 0
        if self.here.waste > size(self.dealt & ~self.here.played()):
            return False
        return self._lay_out(records[at + 3] & (only(32) - 1))

    def is_won(self) -> bool:
        if self.stops_at_empty_reserve and self._reserve_top(self.here) < 0:
            return True
        return size(self.here.founded | self._hand(self.here)) == 52

    def stay(self) -> None:
        """List `here` as it is once its safe cards have gone up."""
        self._begin(self.here.waste)
        self._finish()

    def move(self) -> None:
        """List the result of every move."""
        self._find_due_cards()
        top = self._reserve_top(self.here)
        if top >= 0:
            self._move_loose(top, self.here.waste)
        played = self.here.played()
        in_reach, index = self.reach(played, self.here.waste), 0
        for place in range(self.talon_size):
            if not has(played, self.talon[place]):
                if has(in_reach, index):
                    self._move_loose(self.talon[place], index)
                index += 1
        self._move_within_tableau()

    def reach(self, played: int, waste: int) -> int:
        """The places in the talon, once the `played` cards are out of it, that are in reach."""
        cards, places = size(self.dealt & ~played), empty()
        if cards:
            places |= only(cards - 1)
        turned = waste
        while turned <= cards:
            if turned:
                places |= only(turned - 1)
            turned += self.draw
        turned = self.draw
        while self.redeals and turned <= cards:
            places |= only(turned - 1)
            turned += self.draw
        return places

    def _lay_out(self, crossed: int) -> bool:
        """Work out the shape of the tableau `here`, and say whether it has one."""
        raise NotImplementedError

    def _move_loose(self, card: int, waste: int) -> None:
        """List the moves of a loose card, after which the waste has that size."""
        raise NotImplementedError

    def _move_within_tableau(self) -> None:
        """List the moves of the tableau's cards, those to the foundations among them."""
        raise NotImplementedError

    def _forget(self) -> None:
        """Drop from `after` what the game does not keep."""

    def _reserve_top(self, position: "Position") -> int:
        played = position.played()
        for place in range(self.reserve_size):
            if not has(played, self.reserve[place]):
                return self.reserve[place]
        return -1

    def _hand(self, position: "Position") -> int:
        return self.free & ~position.played()

    def _may_swap(self, position: "Position", card: int) -> bool:
        twins = only(card) | only(twin_of(card))
        return self.free & ~position.founded & twins == twins

    def _find_due_cards(self) -> None:
        """A card is due if all that its foundation lacks below it can come from the hand."""
        hand = self._hand(self.here)
        self.due = 0
        for suit in range(4):
            for height in range(self.here.heights[suit], 13):
                card = card_at(suit, height)
                self.due |= only(card)
                by_other_name = self._may_swap(self.here, card) and has(hand, twin_of(card))
                if not (has(hand, card) or by_other_name):
                    break

    def _begin(self, waste: int) -> None:
        self.after.become(self.here)
        self.after.waste = waste

    def _send_up_cards_below(self, due_card: int) -> None:
        suit = suit_of(due_card)
        for height in range(self.after.heights[suit], due_card % 13):
            card = card_at(suit, height)
            if has(self.after.tableau, card):
                self.after.swap_names(card)
            self.after.send_up(card)

    def _next_link(self, pair: int) -> int:
        """The card of a pair that a chain would take next."""
        hand = self._hand(self.after)
        if has(hand, pair):
            return pair
        return pair + 26 if has(hand, pair + 26) else -1

    def _finish(self) -> None:
        self._fill_space()
        while self.plays_safe and self._play_a_safe_card():
            self._fill_space()
        self._forget()
        self.after.write(self.results, 4 * self.result_count)
        self.result_count += 1

    def _fill_space(self) -> None:
        if self.autofill and self.after.piles() < 4:
            top = self._reserve_top(self.after)
            if top >= 0:
                self.after.start_pile(top)

    def _play_a_safe_card(self) -> bool:
        after = self.after
        for suit in range(4):
            if after.heights[suit] == 13:
                continue
            card = card_at(suit, after.heights[suit])
            if not self._is_needed_by_none(card):
                continue
            if has(after.tableau | self._hand(after), card) or card == self._reserve_top(after):
                if self._may_swap(after, card):
                    after.lift(twin_of(card))  # back to the hand, if it was placed
                after.send_up(card)
                return True
        return False

    def _is_needed_by_none(self, card: int) -> bool:
        if card % 13 == 0:
            return not self.build_on_base
        child = card % 26 - 1
        return has(self.after.founded, child) and has(self.after.founded, child + 26)
