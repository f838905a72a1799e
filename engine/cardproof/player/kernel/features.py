"""A position as about a hundred rows of the network's table. No row names a suit.

Trained weights belong to this numbering: a change here needs `make train`.
"""

import cython

if not cython.compiled:
    from cardproof.player.kernel.board import ALTERNATE, ANY_SUIT, IN_SUIT, Board, levels_of
    from cardproof.solver.pairs.games import next_up, pairs_of, successors
    from cardproof.solver.pairs.packing import ALL, BASES, CARDS, PAIRS, PILES, SUITS
    from cardproof.solver.search.intrinsics import bit, count, lowest, number, word

    # features.pxd has the same constants.
    ROWS = 5814
    MORE_ROWS = 2076  # only for the relatives: games with counted passes or another way to build
    MOST_ROWS = 224  # 52 cards, 26 pairs, two for each of 48 in the talon or reserve, and 50 others
    MOST_TALON = 44
    END = -1  # follows the last row
    # A card's place. The talon has four, from the easiest to reach to the hardest.
    BURIED, RESERVE_TOP, IN_PILE, PILE_TOP, PILE_BOTTOM, ALONE, IN_TALON, IS_UP = (
        0, 1, 2, 3, 4, 5, 6, 10,
    )  # fmt: skip
    PLACES = 11

# By place: the coarse area, and how well a card there serves as one to build on.
_AREAS = (0, 2, 1, 1, 1, 1, 2, 2, 3, 3, 4)
_SUPPORT = (2, 4, 1, 5, 1, 5, 4, 4, 3, 3, 0)
# By the number of cards that must go up first.
_NEARNESS = (5, 4, 3, 2, 1, 1, 0, 0, 0, 0, 0, 0, 0)


class Features:
    """`describe` writes the rows of the board's position to `rows`, one family after another."""

    def __init__(self, board: Board) -> None:
        if not cython.compiled:
            self.rows, self.talon = [0] * MOST_ROWS, [0] * MOST_TALON
            self.place, self.lower, self.in_suit = [0] * CARDS, [0] * CARDS, [0] * CARDS
            self.area, self.support, self.nearness = [0] * PLACES, [0] * PLACES, [0] * 13
            self.pair_support, self.suit_of, self.turn = [0] * 26, [0] * CARDS, [0] * CARDS
        self.board = board
        for place in range(PLACES):
            self.area[place], self.support[place] = _AREAS[place], _SUPPORT[place]
        for level in range(13):
            self.nearness[level] = _NEARNESS[level]
        for suit in range(SUITS):
            lower = word(0)
            for level in range(13):
                card = level + 13 * ((level + suit) % 2) + 26 * (suit // 2)
                self.in_suit[13 * suit + level], self.lower[card] = card, lower
                lower |= bit(card)
            for level in range(13):
                self.suit_of[self.in_suit[13 * suit + level]] = lower

    def describe(self) -> int:
        """Returns the number of rows."""
        self.size, self.start = 0, 0
        self._survey_tableau()
        self._survey_talon()
        self._pairs()
        self._cards()
        if not self.board.redeals:
            if not self.board.spare:
                self._waste()
        elif not self.board.is_relative:
            self._talon_in_deals()
            self._buried_cards()
        self.start += 864
        self._obstacles()
        self._counts()
        if self.board.is_relative:
            self._more_rows()
        self.rows[self.size] = END
        return self.size

    def _add(self, index: int) -> None:
        self.rows[self.size] = self.start + index
        self.size += 1

    def _only(self, index: int, family_size: int) -> None:
        self._add(index)
        self.start += family_size

    def _survey_tableau(self) -> None:
        for card in range(CARDS):
            self.place[card] = BURIED
        self._mark(self.board.founded, IS_UP)
        self.tableau, self.tops, self.bottoms, self.reserve_top = 0, 0, 0, 0
        for pile in range(PILES):
            if self.board.piles[pile]:
                self.tableau |= self.board.piles[pile]
                self.tops |= bit(self.board.tops[pile])
                self.bottoms |= bit(self.board.bottoms[pile])
        self._mark(self.tableau & ~self.tops & ~self.bottoms, IN_PILE)
        for pile in range(PILES):
            if self.board.piles[pile]:
                top, bottom = self.board.tops[pile], self.board.bottoms[pile]
                self.place[top] = PILE_TOP
                self.place[bottom] = ALONE if top == bottom else PILE_BOTTOM
        slot = self.board.reserve_slot()
        if self.board.reserve and not self.board.unseen & bit(slot):
            self.reserve_top = bit(self.board.cards[slot])
            self.place[self.board.cards[slot]] = RESERVE_TOP
        self.rising = next_up(self.board.founded)
        self.fitting = self.board.fitting(self.tops)

    def _mark(self, cards: int, place: int) -> None:
        while cards:
            self.place[lowest(cards)] = place
            cards &= cards - 1

    def _survey_talon(self) -> None:
        """List the known cards of the talon, or in a single pass those of the waste."""
        slots, waste = self.board.talon, self.board.waste()
        size = count(slots) if self.board.redeals or self.board.counts_passes else waste
        known, far, phase, draw = word(0), word(0), number(0), self.board.draw
        self.talon_size, self.waste_size = 0, 0
        for index in range(size):
            slot = lowest(slots)
            slots &= slots - 1
            phase = 0 if phase + 1 == draw else phase + 1
            if self.board.unseen & bit(slot):
                continue
            depth = size - 1 - index
            if not self.board.redeals:
                reach = self._reach_in_few_passes(waste - 1 - index, depth == 0)
                self.waste_size += number(index < waste)
            elif phase == 0 or depth == 0:
                reach = 0
            elif index + 1 >= waste and phase == waste % draw:
                reach = 1  # in this pass only
            else:
                reach = draw + 1 - phase
            card = self.board.cards[slot]
            self.place[card] = IN_TALON + reach
            self.talon[self.talon_size] = card
            self.talon_size += 1
            known |= bit(card)
            far |= word(reach >> 1) << card
        self.near, self.far = known & ~far, far
        self.buried = ALL & ~(known | self.tableau | self.reserve_top | self.board.founded)
        self.far_pairs, self.buried_pairs = pairs_of(far), pairs_of(self.buried)

    def _reach_in_few_passes(self, depth: int, is_last: bool) -> int:
        """`depth` is from the waste's top, so it is negative in the stock."""
        if depth < 0:
            return 0 if is_last or -depth % self.board.draw == 0 else 2
        if depth and self.board.spare:
            return 1 if self.board.draw == 1 else 2
        return number(depth > 0) + number(depth > 2) + number(depth > 5)

    def _pairs(self) -> None:
        """Each pair of twins: its level above the base, and the areas of both."""
        for pair in range(26):
            one, other = self.place[pair], self.place[pair + 26]
            support = max(self.support[one], self.support[other])
            child = pair - 1 if pair else 25
            self.pair_support[child] = support if self.board.buildable & bit(pair) else 0
            if one != IS_UP or other != IS_UP:
                one, other = self.area[one], self.area[other]
                level = pair if pair < 13 else pair - 13
                self._add((level * 5 + min(one, other)) * 5 + max(one, other))
        self.start += 13 * 25
        if self.board.build == ANY_SUIT:
            for pair in range(13):
                support = max(self.pair_support[pair], self.pair_support[pair + 13])
                self.pair_support[pair], self.pair_support[pair + 13] = support, support

    def _cards(self) -> None:
        """Each card: its place, how soon it can go up, its best parent and its predecessor."""
        for suit in range(SUITS):
            last = self.in_suit[13 * suit + 12]
            height = count(self.board.founded & (self.lower[last] | bit(last)))
            before = number(0)
            for level in range(height, 13):
                card = self.in_suit[13 * suit + level]
                situation = self.place[card] * 6 + self.nearness[level - height]
                support = self.pair_support[card if card < 26 else card - 26]
                if self.board.build == IN_SUIT:
                    above = self.board.supports(card)
                    support = self.support[self.place[lowest(above)]] if above else 0
                self._add((situation * 6 + support) * 4 + before)
                before = self.area[self.place[card]]
        self.start += 10 * 6 * 6 * 4

    def _talon_in_deals(self) -> None:
        """Each wanted card: where it lies, and how many cards could be played to shift it."""
        soon, shifts = successors(self.rising) & ~BASES, number(0)
        playable = self.rising | self.fitting
        loose = self.bottoms | self.reserve_top
        for index in range(self.talon_size):
            card = self.talon[index]
            reach = self.place[card] - IN_TALON
            use = 0 if bit(card) & self.rising else 1 if bit(card) & self.fitting else 2
            if bit(card) & (playable | soon):
                self._add((min(index, 33) * 2 + number(reach == 1)) * 3 + use)
            pair = card if card < 26 else card - 26
            takes = loose >> (pair - 1 if pair else 25) & (1 + bit(26))
            if self.board.build != ALTERNATE:
                takes = loose & self.board.fitting(bit(card))
            if takes or bit(card) & playable:
                self._add(204 + ((reach * 3 + use) * 2 + number(takes != 0)) * 4 + min(shifts, 3))
            shifts += number((playable & self.near) >> card & 1)

    def _buried_cards(self) -> None:
        """Each card under the reserve's top: what it would take to play it."""
        cards = self.buried
        self._ignore_pile(0)
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            bridge = number(0)
            if self._bridge(card):
                hardship = 3 if self.bridge_buried else min(self.bridge_far, 2)
                bridge = 1 + min(self.bridge_length, 6) * 4 + hardship
            needed = self.lower[card] & ~self.board.founded
            clearing = min((count(needed) + 1) // 2, 4) * 3 + min(count(needed & self.buried), 2)
            self._add(300 + bridge * 15 + clearing)

    def _waste(self) -> None:
        """Each card: its depth, what it needs from under it, and whether the one above helps."""
        under = word(0)
        for index in range(self.waste_size):
            card, depth = self.talon[index], self.waste_size - 1 - index
            parents = self.board.supports(card)
            over = bit(self.talon[index + 1]) if depth else word(0)
            helps = 1 if over & parents else 2 if over & self.lower[card] else 0
            blocked = min(count(self.lower[card] & under), 2)
            lost_parents = count(parents & (under | self.board.founded))
            if self.board.build == ANY_SUIT:
                lost_parents = max(lost_parents - 2, 0)
            nearness = (self.nearness[count(self.lower[card] & ~self.board.founded)] + 1) // 2
            self._add(
                (((min(depth, 7) * 3 + blocked) * 3 + lost_parents) * 3 + helps) * 4 + nearness
            )
            under |= bit(card)

    def _obstacles(self) -> None:
        """Each pile and loose top card: how it could be got out of the way."""
        for pile in range(PILES):
            if self.board.piles[pile]:
                bottom = self.board.bottoms[pile]
                is_run = number(bottom != self.board.tops[pile])
                self._obstacle(bottom, self.board.piles[pile], is_run)
        if self.reserve_top:
            self._obstacle(lowest(self.reserve_top), self.reserve_top, 2)
        if self.waste_size:
            card = self.talon[self.waste_size - 1]
            if self.place[card] == IN_TALON:
                self._obstacle(card, bit(card), 3)
        self.start += 4 * 400

    def _obstacle(self, bottom: int, cards: int, kind: int) -> None:
        self._ignore_pile(cards)
        bridge = number(0)
        if self._bridge(bottom):
            length = min(self.bridge_length, 8) * 3 + min(self.bridge_buried, 2)
            bridge = 1 + length * 4 + min(self.bridge_far, 3)
        self._add(kind * 400 + bridge)
        needed, rest = word(0), cards
        while rest:
            needed |= self.lower[lowest(rest)]
            rest &= rest - 1
        needed &= ~(self.board.founded | cards)
        clearing = min(count(needed), 14) * 4 + min(count(needed & self.buried), 3)
        self._add(kind * 400 + 110 + clearing * 4 + min(count(needed & self.far), 3))
        size = count(cards)
        self._add(kind * 400 + 350 + bottom % 13 * 3 + number(size > 2) + number(size > 4))

    def _ignore_pile(self, cards: int) -> None:
        """A bridge cannot use the pile that is to cross it."""
        self.other_tops = self.tops & ~cards
        self.loose = self.near | self.reserve_top | self.bottoms & ~cards
        self.top_pairs, self.near_pairs = pairs_of(self.other_tops), pairs_of(self.loose)

    def _bridge(self, card: int) -> bool:
        """Measure the run that would join a card to a pile's top, if there can be one."""
        if self.board.build != ALTERNATE:
            usable = self.suit_of[card] if self.board.build == IN_SUIT else ALL
            self.top_pairs = levels_of(self.other_tops & usable)
            self.near_pairs = levels_of(self.loose & usable)
            self.far_pairs = levels_of(self.far & usable)
            self.buried_pairs = levels_of(self.buried & usable)
        room = 25 if self.board.buildable == ALL else 12 - card % 13
        first = card % 26 + 1
        self.bridge_length = lowest(_from_pair(self.top_pairs, first) | bit(room))
        not_near = (bit(self.bridge_length) - 1) & ~_from_pair(self.near_pairs, first)
        not_known = not_near & ~_from_pair(self.far_pairs, first)
        self.bridge_buried, self.bridge_far = count(not_known), count(not_near & ~not_known)
        return self.bridge_length < room and not not_known & ~_from_pair(self.buried_pairs, first)

    def _counts(self) -> None:
        reserve, playable = min(self.board.reserve, 13), self.rising | self.fitting
        next_playable = self.board.fitting(self.near & self.fitting)
        next_playable |= successors(self.rising & (self.near | self.tops))
        unseen = min(count(self.board.unseen & self.board.talon), 34)
        self._only((reserve * 5 + self.board.spaces()) * 2 + number(self.reserve_top == 0), 140)
        self._only(reserve * 9 + min(count(self.buried & playable), 8), 126)
        self._only(reserve * 9 + min(count(self.buried & next_playable & ~playable), 8), 126)
        self._only(min(count(self.near & playable), 7) * 8 + min(count(self.far & playable), 7), 64)
        self._only(unseen * 14 + reserve, 490)
        self._only(unseen // 3 * 35 + min(self.talon_size, 34), 420)
        self._only(count(self.board.founded), 53)
        self._only(unseen * 2 + number(self.board.blanks() & self.board.talon != 0), 70)
        rules = number(self.board.moves_tops) + number(self.board.moves_runs)
        rules = (rules * 2 + number(self.board.autofill)) * 2 + number(self.board.tableau_to_space)
        self._only((rules * 2 + number(self.board.buildable == ALL)) * 4 + reserve // 4, 96)

    def _more_rows(self) -> None:
        is_known = self.board.has_wide_choice()
        if self.board.redeals:
            self._talon_in_deals()
        if is_known:
            self._buried_cards()
        self.start += 864
        # 0 to 3 redeals left, and then any number.
        spare = 4 if self.board.redeals else min(self.board.spare, 3)
        stage = spare * 2 + number(is_known)
        if self.board.counts_passes:
            self._order_of_talon(stage)
        self.start += 576 + 64
        stock = count(self.board.talon) - self.board.waste()
        self._only(stage * 20 + min(stock // 2, 19), 200)
        self._only(stage * 14 + count(self.board.founded) // 4, 140)
        self._only(stage * 16 + self.board.reserve, 160)
        kind = self.board.missing_piles * 2 + number(self.board.draw > 1)
        self._only(
            (kind * 2 + number(self.board.open_reserve)) * 9 + count(self.board.talon) // 5, 72
        )

    def _order_of_talon(self, stage: int) -> None:
        """Each card: whether what it needs comes before it. Each suit: the passes that it needs."""
        later, earlier = self.near | self.far, self.tops
        for index in range(self.talon_size):
            card = self.talon[index]
            self.turn[card] = index
            later &= ~bit(card)
            is_ahead = index >= self.waste_size - 1
            if is_ahead or self.board.spare:
                supports = self.board.supports(card)
                support = 2 if supports & self.tops else number(supports & earlier != 0)
                needed = self.lower[card] & ~self.board.founded
                situation = (stage * 2 + number(is_ahead)) * 3 + min(count(needed & later), 2)
                self._add((situation * 3 + support) * 4 + (self.nearness[count(needed)] + 1) // 2)
            earlier |= bit(card)
        for suit in range(SUITS):
            passes, at = number(0), self.waste_size - 1
            for level in range(13):
                card = self.in_suit[13 * suit + level]
                if (self.near | self.far) & bit(card):
                    passes += number(self.turn[card] < at)
                    at = self.turn[card] - 1
            self._add(576 + stage * 8 + min(passes, 7))


def _from_pair(pairs: int, first: int) -> int:
    """A set of pairs, turned so that pair `first` is bit 0."""
    return (pairs | pairs << 26) >> first & PAIRS
