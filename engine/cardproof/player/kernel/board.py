"""A position on bit sets, the cards known to lie in it, and its moves.

Cards are numbered as in the solver's games.py, whose bit rules are used here. Each card of the
talon and the reserve keeps a *slot*. A board is never told the card in an unseen slot until a move
shows it: such a move is a *reveal*, and no move follows it until the card has been named.
"""

from collections.abc import Sequence

import cython

from cardproof.canfield.rules import Rules, counts_passes

if not cython.compiled:
    from cardproof.solver.pairs.games import (
        both_twins,
        children,
        covered,
        linked,
        next_up,
        pairs_of,
        parents,
        safe_cards,
        successors,
    )
    from cardproof.solver.pairs.packing import ALL, BASES, FOUNDATION, PAIRS, PILES, SPACE
    from cardproof.solver.search.intrinsics import bit, count, lowest, mix, number, word

    # board.pxd has the same constants.
    SLOTS = 64
    FIRST_RESERVE_SLOT = 44
    MOST_MOVES = 256  # at most five for each of the 48 cards not up, and a deal
    UP = 4  # a move's target, if not a pile
    FROM_SLOT = 4  # a move's source is a pile, or this plus a slot
    DEAL = 127
    FOUNDED_WORD, CROSSED_WORD, SIZES_WORD, WORDS = 4, 5, 6, 7
    AFTER_REDEAL = 2**23  # marks a move that uses up one of a limited number of passes
    ALTERNATE, IN_SUIT, ANY_SUIT = 0, 1, 2
    LEVELS = 2**13 - 1

Position = tuple[int, ...]
"""Each pile, with its top and bottom; the cards up; `crossed`; the sizes; `recoloured`."""

Step = tuple[int, int]
"""A card, and the card that it goes on or `SPACE` or `FOUNDATION`. Or `DEAL` twice."""


def move_of(card: int, source: int, target: int) -> int:
    """A deal has the first and last slot that it shows for its card and target."""
    return card | source << 8 | target << 16


def card_in(move: int) -> int:
    return move & 255


def source_in(move: int) -> int:
    return move >> 8 & 255


def target_in(move: int) -> int:
    return move >> 16 & 127


def talon_in(sizes: int) -> int:
    return sizes & (bit(FIRST_RESERVE_SLOT) - 1)


def reserve_in(sizes: int) -> int:
    return number(sizes >> 56 & 15)


def nth(bits: int, index: int) -> int:
    for _ in range(index):
        bits &= bits - 1
    return lowest(bits)


def levels_of(cards: int) -> int:
    """The pairs, of both colours, whose rank has a card in the set."""
    pairs = pairs_of(cards)
    return (pairs | pairs >> 13 | pairs << 13) & PAIRS


class Board:
    """The talon's slots below `cursor` are the waste, and those from `since` up are face up.

    `redeals` means that they are unlimited; otherwise `spare` of them are left. With three piles,
    one of the empty piles is no space. With `sees_top`, a deal shows only its last card.

    Which card lies under which is the solver's `crossed` pairs, in alternate colours. In any suit,
    `crossed` has the cards that lie on a second twin, and `recoloured` those on a pair from 13 up.
    """

    def __init__(self) -> None:
        if not cython.compiled:
            self.piles, self.tops, self.bottoms = [0] * PILES, [0] * PILES, [0] * PILES
            self.takes, self.cards = [0] * PILES, [0] * SLOTS
            self.moves, self.words = [0] * MOST_MOVES, [0] * WORDS

    def set_rules(self, rules: Rules) -> None:
        self.draw, self.redeals, self.autofill = rules.draw, rules.passes is None, rules.autofill
        self.moves_tops, self.moves_runs = rules.groups != "pile", rules.groups == "any"
        self.tableau_to_space = rules.tableau_to_space
        self.buildable = ALL if rules.build_on_base else ALL & ~BASES
        self.build = {"alternate": ALTERNATE, "suit": IN_SUIT, "any": ANY_SUIT}[rules.build]
        self.counts_passes, self.all_redeals = counts_passes(rules), (rules.passes or 1) - 1
        self.is_relative = self.counts_passes or self.build != ALTERNATE
        self.missing_piles, self.open_reserve = PILES - rules.piles, rules.open_reserve
        self.full_reserve = rules.reserve_size
        self.first_up = BASES if rules.fixed_base else bit(0)
        self.sees_top = False

    def lay_out(
        self,
        founded: Sequence[int],
        piles: Sequence[Sequence[int]],
        reserve: Sequence[int | None],
        talon: Sequence[int | None],
        waste: int,
        redeals_made: int,
    ) -> None:
        """The talon is the waste from its bottom, and then the stock from its top."""
        self.clear(len(reserve), len(talon))
        self.cursor, self.since = waste, waste
        self.spare -= redeals_made
        for card in founded:
            self.founded |= bit(card)
        self.hidden &= ~self.founded
        for pile in range(len(piles)):
            for card in piles[pile]:
                self.put(card, bit(card), card, pile)
                self.hidden &= ~bit(card)
        for slot, seen in [*enumerate(talon), *enumerate(reserve, FIRST_RESERVE_SLOT)]:
            if seen is not None:
                self.tell(slot, seen)

    def clear(self, reserve: int, talon: int) -> None:
        """No card has been placed or seen."""
        for pile in range(PILES):
            self.piles[pile] = 0
        self.founded, self.crossed, self.cursor, self.since = 0, 0, 0, 0
        self.recoloured, self.spare = 0, self.all_redeals
        self.reserve, self.talon = reserve, bit(talon) - 1
        self.hidden, self.unseen = ALL, self.talon | (bit(reserve) - 1) << FIRST_RESERVE_SLOT

    def tell(self, slot: int, card: int) -> None:
        self.cards[slot] = card
        self.unseen &= ~bit(slot)
        self.hidden &= ~bit(card)

    def cover(self, cards: int) -> None:
        """Where all is known, take just this many cards at the reserve's bottom as unseen."""
        self.unseen, self.hidden = (bit(cards) - 1) << FIRST_RESERVE_SLOT, 0
        for slot in range(FIRST_RESERVE_SLOT, FIRST_RESERVE_SLOT + cards):
            self.hidden |= bit(self.cards[slot])

    def eliminate(self) -> None:
        if count(self.hidden) == 1:
            self.tell(lowest(self.unseen), lowest(self.hidden))

    def imagine(self, slots: int, seed: int) -> None:
        """Fill unseen slots with hidden cards. To forget them, restore `unseen` and `hidden`."""
        while slots:
            # The shipped networks come from exactly these draws, so keep this packing.
            seed = mix(seed, talon_in(slots) ^ slots >> FIRST_RESERVE_SLOT << 40)
            index = number((seed >> 32) * word(count(self.hidden)) >> 32)
            self.tell(lowest(slots), nth(self.hidden, index))
            slots &= slots - 1

    def suppose(self, card: int) -> None:
        """The reveal shows this card, above any others that the same deal turns."""
        blanks = self.blanks()
        self.tell(nth(blanks, count(blanks) - 1), card)
        self.imagine(self.blanks(), mix(self.hidden, word(card)))
        self.eliminate()

    def blanks(self) -> int:
        """The slots that the last move has shown, and whose cards have yet to be named."""
        face_up = self.talon & (bit(self.cursor) - bit(self.since))
        return self.unseen & (face_up | bit(self.reserve_slot()))

    def reserve_slot(self) -> int:
        return FIRST_RESERVE_SLOT + self.reserve - 1

    def reserve_top(self) -> int:
        return self.cards[self.reserve_slot()]

    def waste(self) -> int:
        return count(self.talon & (bit(self.cursor) - 1))

    def spaces(self) -> int:
        spaces = -self.missing_piles
        for pile in range(PILES):
            spaces += number(self.piles[pile] == 0)
        return spaces

    def cards_on_base_cards(self) -> int:
        """The cards built past a base card, which bury lower cards of every suit."""
        cards = number(0)
        for pile in range(PILES):
            cards += max(count(self.piles[pile]) - self.bottoms[pile] % 13 - 1, 0)
        return cards

    def cards_over_next(self) -> int:
        """The fewest cards that lie on a tableau card which its foundation would take."""
        fewest, rising = count(ALL), next_up(self.founded)
        for pile in range(PILES):
            if self.piles[pile] & rising:
                card, over = self.tops[pile], number(0)
                while not rising & bit(card):
                    card, over = self.under(card), over + 1
                fewest = min(fewest, over)
        return fewest

    def is_aligned(self) -> bool:
        """Whether dealing on, through the redeal, would bring the waste back to this size."""
        return self.redeals and (
            self.draw == 1 or self.waste() % self.draw == 0 or self.talon >> self.cursor == 0
        )

    def needs_imagined_stock(self) -> bool:
        """With redeals, the network of a player who sees every card dealt expects to know all."""
        return self.redeals and not self.sees_top and self.unseen & self.talon != 0

    def free_look(self) -> int:
        """A deal that shows a new card and can be undone by dealing on, or 0."""
        if self.is_aligned() and self.unseen & self.talon and self.generate():
            last = self.moves[self.move_count - 1]
            return last if source_in(last) == DEAL else 0
        return 0

    def has_wide_choice(self) -> bool:
        """Whether cards all through the talon are in reach, so that a search needs a guide."""
        return self.redeals or (self.counts_passes and not self.talon & self.unseen)

    def fitting(self, cards: int) -> int:
        """The cards that can be built on any of these."""
        cards &= self.buildable
        if self.build == ALTERNATE:
            return both_twins(pairs_of(children(cards)))
        if self.build == ANY_SUIT:
            return both_twins(levels_of(children(cards)))
        below = children(cards)
        return (below & both_twins(LEVELS)) << 13 | (below & ~both_twins(LEVELS)) >> 13

    def supports(self, card: int) -> int:
        """The cards that this one can be built on."""
        if self.build == IN_SUIT:
            return successors(bit(card)) & self.buildable
        above = parents(bit(card))
        pairs = pairs_of(above) if self.build == ALTERNATE else levels_of(above)
        return both_twins(pairs) & self.buildable

    def key(self) -> int:
        """A hash that leaves out the order of the piles, and dealing that can be undone."""
        cursor = 0 if self.is_aligned() and not self.blanks() else self.cursor
        piles = word(0)
        for pile in range(PILES):
            piles += mix(self._pile_word(pile), 1) >> 2
        sizes = self.talon | word(cursor) << 44 | word(self.reserve | self.spare << 4) << 56
        return mix(mix(self.founded, piles), sizes)

    def pack(self) -> None:
        """Write the position, all but `recoloured`, to `words`."""
        for pile in range(PILES):
            self.words[pile] = self._pile_word(pile)
        self.words[FOUNDED_WORD] = self.founded
        self.words[CROSSED_WORD] = self.crossed
        sizes = word(self.cursor | self.since << 6 | self.reserve << 12 | self.spare << 16)
        self.words[SIZES_WORD] = self.talon | sizes << FIRST_RESERVE_SLOT

    def unpack(self) -> None:
        for pile in range(PILES):
            self.piles[pile] = self.words[pile] & ALL
            self.tops[pile] = number(self.words[pile] >> 52 & 63)
            self.bottoms[pile] = number(self.words[pile] >> 58)
        self.founded = self.words[FOUNDED_WORD]
        self.crossed = self.words[CROSSED_WORD]
        sizes = self.words[SIZES_WORD]
        self.talon, self.reserve = talon_in(sizes), reserve_in(sizes)
        self.cursor, self.since = number(sizes >> 44 & 63), number(sizes >> 50 & 63)
        self.spare = number(sizes >> 60)

    def _pile_word(self, pile: int) -> int:
        if not self.piles[pile]:
            return 0
        return self.piles[pile] | word(self.tops[pile] | self.bottoms[pile] << 6) << 52

    def position(self) -> Position:
        """Positions that differ in the order of the piles, or in dealing that can be undone, are
        equal."""
        built = word(0)
        for pile in range(PILES):
            built |= self.piles[pile] & ~bit(self.bottoms[pile])
        crossed, cursor, since = self.crossed, self.cursor, self.since
        self.crossed &= built if self.build == ANY_SUIT else pairs_of(built)
        if not self.blanks():
            self.cursor = 0 if self.is_aligned() else cursor
            self.since = self.cursor
        self.pack()
        self.crossed, self.cursor, self.since = crossed, cursor, since
        words = [self.words[index] for index in range(WORDS)]
        return (*sorted(words[:PILES]), *words[PILES:], self.recoloured & built)

    def set_position(self, position: Position) -> None:
        for index in range(WORDS):
            self.words[index] = position[index]
        self.recoloured = position[WORDS]
        self.unpack()

    def step_of(self, move: int) -> Step:
        """A move that is about to be played, without the numbers of the piles."""
        target = target_in(move)
        if source_in(move) == DEAL:
            return DEAL, DEAL
        if target == UP:
            return card_in(move), FOUNDATION
        return card_in(move), self.tops[target] if self.piles[target] else SPACE

    def move_for(self, step: Step) -> int:
        """The move of a card that `step_of` would give so. It need not be one that is generated."""
        card, under = number(step[0]), number(step[1])
        source, target, toll = number(-1), number(UP), number(0)
        for slot in range(SLOTS):
            is_held = self.talon & bit(slot) or (self.reserve and slot == self.reserve_slot())
            if is_held and not self.unseen & bit(slot) and self.cards[slot] == card:
                source = FROM_SLOT + slot
                if self.counts_passes and not self._comes_this_pass(slot):
                    toll = AFTER_REDEAL
        for pile in range(PILES - 1, -1, -1):
            if self.piles[pile] & bit(card):
                source = pile
            if under == (self.tops[pile] if self.piles[pile] else SPACE):
                target = pile
        return move_of(card, source, target) | toll

    def _comes_this_pass(self, slot: int) -> bool:
        if not self.talon & bit(slot):
            return True
        ahead = count(self.talon & (bit(slot + 1) - 1)) - self.waste()
        return ahead >= 0 and (ahead % self.draw == 0 or self.talon >> slot == 1)

    def play(self, move: int) -> None:
        card, source, target = card_in(move), source_in(move), target_in(move)
        self.spare -= move >> 23
        if source == DEAL:
            self.since, self.cursor = card, target + 1
            return
        run, top = bit(card), card
        if source < PILES:
            top = self.tops[source]
            run = self._lift(card, source)
        elif source - FROM_SLOT >= FIRST_RESERVE_SLOT:
            self.reserve -= 1
        else:
            self.cursor = source - FROM_SLOT
            self.talon &= ~bit(self.cursor)
            while self.cursor and not self.talon & bit(self.cursor - 1):
                self.cursor -= 1
            self.since = max(self.cursor - 1, 0)
        if target == UP:
            self.founded |= run
        else:
            self.put(card, run, top, target)

    def put(self, card: int, run: int, top: int, pile: int) -> None:
        if not self.piles[pile]:
            self.bottoms[pile] = card
        elif self.build == ALTERNATE:
            self.crossed = linked(self.crossed, bit(card), bit(self.tops[pile]))
        elif self.build == ANY_SUIT:
            quarter = word(self.tops[pile] // 13)
            self.crossed = self.crossed & ~bit(card) | quarter >> 1 << card
            self.recoloured = self.recoloured & ~bit(card) | (quarter & 1) << card
        self.piles[pile] |= run
        self.tops[pile] = top

    def _lift(self, card: int, pile: int) -> int:
        """Take a card off a pile, and return it with the cards that lie on it."""
        if card == self.bottoms[pile]:
            run = self.piles[pile]
            self.piles[pile] = 0
            if self.autofill and self.reserve:
                filler = self.reserve_top()
                self.reserve -= 1
                self.put(filler, bit(filler), filler, pile)
            return run
        run = word(0)
        while not run & bit(card):
            run |= bit(self.tops[pile])
            self.tops[pile] = self.under(self.tops[pile])
        self.piles[pile] &= ~run
        return run

    def under(self, card: int) -> int:
        if self.build == ALTERNATE:
            return lowest(covered(bit(card), self.crossed))
        if self.build == IN_SUIT:
            return lowest(successors(bit(card)))
        quarter = 2 * (self.crossed >> card & 1) + (self.recoloured >> card & 1)
        return 13 * number(quarter) + (card + 1) % 13

    def _safe_cards(self) -> int:
        """Those that can go up, and that no card still in play could be built on."""
        if self.build == ALTERNATE:
            return safe_cards(self.founded, self.buildable)
        safe = next_up(self.founded) & ~(BASES & self.buildable)
        if self.build == ANY_SUIT:
            safe &= BASES | ~parents(both_twins(levels_of(ALL & ~self.founded)))
        return safe

    def safe_move(self) -> int:
        """A move that can lose nothing, or 0. There is none while a card waits to be named."""
        rising = self._safe_cards()
        safe = (rising | self._safe_builds()) & ~self.hidden
        if not safe or self.blanks():
            return 0
        for pile in range(PILES):
            if rising & self.piles[pile] & bit(self.tops[pile]):
                return move_of(self.tops[pile], pile, UP)
        slots = bit(self.reserve_slot()) if self.reserve else word(0)
        if self.draw == 1 and self.redeals and not self.talon & self.unseen:
            slots |= self.talon
        elif self.draw == 1 and self.cursor:
            slots |= bit(self.cursor - 1)
        while slots:
            slot = lowest(slots)
            slots &= slots - 1
            if safe & bit(self.cards[slot]):
                card = self.cards[slot]
                target = UP if rising & bit(card) else self._pile_that_takes(card)
                return move_of(card, FROM_SLOT + slot, target)
        for pile in range(PILES):
            cards, card = self.piles[pile], self.bottoms[pile]
            if safe & ~rising & cards & bit(card) and not cards & BASES:
                return move_of(card, pile, self._pile_that_takes(card))
        return 0

    def _safe_builds(self) -> int:
        """In suit, a pile's top takes only one card, which must go up before it in any case.

        A base card breaks that order, so its pile is left to the search.
        """
        tops = word(0)
        if self.build == IN_SUIT:
            for pile in range(PILES):
                if self.piles[pile] and not self.piles[pile] & BASES:
                    tops |= bit(self.tops[pile])
            return self.fitting(tops) & ~BASES
        return 0

    def _pile_that_takes(self, card: int) -> int:
        pile = number(0)
        while not self.piles[pile] & successors(bit(card)):
            pile += 1
        return pile

    def settle(self) -> None:
        move = self.safe_move()
        while move:
            self.play(move)
            move = self.safe_move()

    def list_moves(self) -> list[int]:
        return [self.moves[index] for index in range(self.generate())]

    def generate(self) -> int:
        """Write the moves of known cards to `moves`, and last any deal that shows a new one."""
        self.move_count, self.space, self.toll = 0, -1, 0
        self.rising = self.wanted = next_up(self.founded)
        for pile in range(PILES):
            self.takes[pile] = 0
            if self.piles[pile]:
                self.takes[pile] = self.fitting(bit(self.tops[pile]))
                self.wanted |= self.takes[pile]
            elif self.space < 0:
                self.space = pile
        if self.missing_piles and not self.spaces():
            self.space = -1
        if self.reserve:
            self._from_slot(self.reserve_slot())
        for pile in range(PILES):
            if self.piles[pile]:
                self._from_pile(pile)
        self._from_talon()
        return self.move_count

    def _from_pile(self, pile: int) -> None:
        top, bottom = self.tops[pile], self.bottoms[pile]
        if self.rising & bit(top):
            self._offer(move_of(top, pile, UP))
        self._build(bottom, pile, False)
        parts = self.piles[pile] & ~bit(bottom)
        if self.moves_runs:
            # Where any run moves, it can wait until the card under it is wanted on a foundation.
            parts &= self.fitting(self.piles[pile] & self.rising)
        else:
            parts &= bit(top) if self.moves_tops else word(0)
        while parts:
            self._build(lowest(parts), pile, self.tableau_to_space)
            parts &= parts - 1

    def _from_talon(self) -> None:
        """The cards in the order that dealing brings them up, through one redeal."""
        offered, not_to_pass = word(0), word(0)
        if self.build == IN_SUIT and self.draw == 1:
            not_to_pass = self._safe_cards() | self._safe_builds()
        if self.cursor:
            offered = bit(self.cursor - 1)
            self._from_slot(self.cursor - 1)
        stock = self.talon & ~(bit(self.cursor) - 1)
        for _ in range(1 + number(self.redeals | (self.spare > 0))):
            while stock:
                turned = stock
                slot = lowest(stock)
                for _turn in range(self.draw):
                    if stock:
                        slot = lowest(stock)
                        stock &= stock - 1
                shown = bit(slot) if self.sees_top else turned & ~stock
                if shown & self.unseen:
                    self._offer(move_of(lowest(shown), DEAL, slot))
                    return
                if not offered & bit(slot):
                    offered |= bit(slot)
                    self._from_slot(slot)
                    if not_to_pass & bit(self.cards[slot]):
                        return
            stock, self.toll = self.talon, AFTER_REDEAL if self.counts_passes else 0

    def _from_slot(self, slot: int) -> None:
        card = self.cards[slot]
        if self.rising & bit(card):
            self._offer(move_of(card, FROM_SLOT + slot, UP))
        self._build(card, FROM_SLOT + slot, True)

    def _build(self, card: int, source: int, enters_space: bool) -> None:
        if self.wanted & bit(card):
            for pile in range(PILES):
                if self.takes[pile] & bit(card) and pile != source:
                    self._offer(move_of(card, source, pile))
        if enters_space and self.space >= 0:
            self._offer(move_of(card, source, self.space))

    def _offer(self, move: int) -> None:
        self.moves[self.move_count] = move | self.toll
        self.move_count += 1
