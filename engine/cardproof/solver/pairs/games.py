"""Move generation on bit sets, for the exact game and for its relaxation, the twin game.

Two cards of one rank and colour are *twins*, and make a *pair*. Pair p, from 0 to 25, lies p % 13
above the base and is red if p is odd, so the cards of pair p are built on those of pair p + 1
(mod 26). Clubs and hearts are card p, spades and diamonds card p + 26. A set of cards is a word.

packing.py lays out a position. The bit rules share this file with the generators so that the C
compiler can inline them.
"""

from collections.abc import Sequence

import cython

from cardproof.canfield.rules import Rules
from cardproof.certificate.reductions import Reduction

if not cython.compiled:
    from cardproof.solver.pairs.digging import Digger
    from cardproof.solver.pairs.packing import (
        ALL,
        ANY_PILE,
        BASES,
        BOTTOMS,
        CARDS,
        CLUBS,
        DETAILS,
        EVERY_THIRD,
        FIRST_PAIR,
        FIRST_TWELVE_PAIRS,
        FOUNDATION,
        FOUNDED,
        HIGHEST,
        LAST_PAIR,
        MOST_CHAINS,
        MOST_RESERVE,
        MOST_TALON,
        MOVE_BITS,
        PAIRS,
        PILES,
        SAFE_ANSWERS,
        SPACE,
        TABLEAU,
        crossed_pairs,
        move_target,
        moved_card,
        one_card_up,
        reserve_size,
        waste_size,
        with_crossed_pairs,
        with_move,
        with_waste_size,
        without_move,
        without_reserve_top,
    )
    from cardproof.solver.pairs.table import PairsTable
    from cardproof.solver.search.game import Game
    from cardproof.solver.search.intrinsics import bit, count, lowest, mix, number, word


def twins(cards: int) -> int:
    return (cards & PAIRS) << 26 | cards >> 26


def pairs_of(cards: int) -> int:
    return (cards | cards >> 26) & PAIRS


def both_twins(pairs: int) -> int:
    return pairs | pairs << 26


def tally(cards: int) -> int:
    """Bit p if pair p has a card in the set, and bit p + 26 if it has two."""
    return pairs_of(cards) | (cards & cards << 26) & ALL


def parents(cards: int) -> int:
    return (cards & ~LAST_PAIR) << 1 | (cards & LAST_PAIR) >> 25


def children(cards: int) -> int:
    return (cards & ~FIRST_PAIR) >> 1 | (cards & FIRST_PAIR) << 25


def successors(cards: int) -> int:
    """The next card of each one's suit: 14 pairs on is one rank up in the same colour."""
    return (cards & FIRST_TWELVE_PAIRS) << 14 | (cards & ~FIRST_TWELVE_PAIRS) >> 12


def next_up(founded: int) -> int:
    """The cards that the foundations take now."""
    return (successors(founded) | BASES) & ~founded


def risen(founded: int, hand: int) -> int:
    """The foundations once every card of the hand that can go up has done so."""
    while next_up(founded) & hand:
        founded |= next_up(founded) & hand
    return founded


def lower_in_suit(card: int) -> int:
    """The cards that go up before one, which is given by its number."""
    return BASES * (bit(card % 13) - 1) & CLUBS << word(card % 2 + card // 26 * 26)


def unneeded(gone: int, buildable: int) -> int:
    """The cards on which nothing fits but cards that are `gone`."""
    childless = parents(both_twins(gone & gone >> 26)) & ~BASES
    return childless | BASES & ~buildable


def safe_cards(founded: int, buildable: int) -> int:
    """The cards that the foundations take now and that nothing will need to be built on."""
    return next_up(founded) & unneeded(founded, buildable)


def wider_safe_cards(founded: int, buildable: int) -> int:
    """Those, and each card that could go up and is needed only by cards that are safe."""
    safe, more = word(0), safe_cards(founded, buildable)
    while more != safe:
        safe, more = more, next_up(founded) & unneeded(founded | more, buildable)
    return safe


def higher_in_suit(cards: int) -> int:
    """The cards that cannot go up before some card of the set."""
    cards |= (cards & BASES * 0x7FF) << 2
    cards |= (cards & BASES * 0x1FF) << 4
    cards |= (cards & BASES * 0x1F) << 8
    return successors(cards & ~HIGHEST) | (cards & BASES * 0x7FF) << 2


def knot(tableau: int, bottoms: int, crossed: int, unnamed: int) -> int:
    """The largest set of tableau cards that each lie under, or follow in suit, another of them.

    An `unnamed` card may turn out to be its twin, so it counts only for what holds of both.
    """
    while True:
        blocked = higher_in_suit(tableau & (~unnamed | twins(tableau)))
        blocked &= ~unnamed | twins(blocked)
        kept = tableau & (blocked | covered(tableau & ~bottoms, crossed))
        if kept == tableau:
            return kept
        tableau = kept


def covered(built: int, crossed: int) -> int:
    """The cards that lie directly under the `built` ones."""
    return parents(renamed(built, crossed))


def linked(crossed: int, card: int, under: int) -> int:
    """The crossed pairs once one card lies on another. Each is given as a set of one."""
    pair = pairs_of(card)
    return crossed & ~pair if parents(card) == under else crossed | pair


def renamed(cards: int, pairs: int) -> int:
    """A set after the twins of some pairs have swapped names."""
    swapped = cards & both_twins(pairs)
    return cards & ~swapped | twins(swapped)


def pile_starts(tableau: int, buildable: int) -> int:
    """A tally of the cards for which there are too few parents: each needs a pile of its own."""
    return tally(tableau) & ~children(tally(tableau & buildable))


def in_reach(index: int, size: int, waste: int, draw: int, redeals: bool) -> bool:
    """Whether dealing alone can put the talon's card `index` on top of the waste."""
    depth = index + 1
    if draw == 1:
        return redeals or depth >= waste
    return (
        depth == size
        or (depth >= waste and (depth - waste) % 3 == 0)
        or (redeals and depth % 3 == 0)
    )


def places_in_reach(size: int, waste: int, draw: int, redeals: bool) -> int:
    """Every `index` of which `in_reach` holds, at once. A test holds the two equal."""
    in_step = ALL if draw == 1 else EVERY_THIRD
    after_redeal = in_step << (draw - 1) if redeals else word(0)
    return (in_step << waste | bit(size)) >> 1 | after_redeal


class PairsGame(Game):
    """The rules and the fixed order of the hidden cards. Subclasses generate the moves."""

    def __init__(
        self,
        rules: Rules,
        reductions: frozenset[Reduction],
        reserve: Sequence[int],
        dealt: Sequence[int],
        free: Sequence[int],
        goal: int,
        digger: "Digger | None",
    ) -> None:
        Game.__init__(self, goal, len(dealt), MOVE_BITS, lists_best_first=False)
        if not cython.compiled:
            self.reserve_top = [0] * (MOST_RESERVE + 1)
            self.dealt_before = [0] * CARDS
            self.height_unit = [0] * CARDS
            self.in_turn, self.turn_of = [0] * MOST_TALON, [0] * CARDS
            self.chains = [0] * MOST_CHAINS
            self.safe_for, self.safe = [0] * SAFE_ANSWERS, [0] * SAFE_ANSWERS
        self.draw, self.redeals, self.autofill = rules.draw, rules.passes is None, rules.autofill
        self.tableau_to_space = rules.tableau_to_space
        self.moves_tops, self.moves_runs = rules.groups != "pile", rules.groups == "any"
        self.buildable = ALL if rules.build_on_base else ALL & ~BASES
        self.reductions, self.digger = reductions, digger
        self.forgets_layout = Reduction.TWINS in reductions
        self.plays_safe = Reduction.SAFE_MOVES in reductions
        self.widens_safe = Reduction.WIDER_SAFE_MOVES in reductions
        self.finds_knots = Reduction.KNOTS in reductions
        self.stops_at_empty_reserve = Reduction.EMPTY_RESERVE in reductions
        for index in range(len(reserve)):
            self.reserve_top[index + 1] = bit(reserve[index])
        self.dealt = self.free = 0
        for index in range(len(free)):
            self.free |= bit(free[index])
        for index in range(len(dealt)):
            card = number(dealt[index])
            self.dealt_before[card] = self.dealt
            self.dealt |= bit(card)
            self.in_turn[MOST_TALON - 1 - index] = card
            self.turn_of[card] = bit(MOST_TALON - 1 - index)
        for card in range(number(CARDS)):
            self.height_unit[card] = one_card_up(card % 2 + card // 26 * 2)
        self.result_count = 0
        self.least_reserve = -1  # as a level, it is asked about every position

    def held(self, position: Sequence[int], waste: int) -> tuple[int, int, int, int]:
        """A real position as this game holds it, before any safe move."""
        details = with_waste_size(position[DETAILS], min(number(waste), count(self.dealt)))
        if self.forgets_layout:
            details = with_crossed_pairs(details, 0)
        return position[TABLEAU], position[FOUNDED], position[BOTTOMS], details

    def settled(self, position: Sequence[int]) -> list[int]:
        """A position after its safe moves."""
        self.result_count = 0
        self.add_result(position[TABLEAU], position[FOUNDED], position[BOTTOMS], position[DETAILS])
        return list(self.results[0])

    def new_table(self, words: memoryview) -> "PairsTable":
        return PairsTable(words, self.draw, self.redeals, Reduction.REACH in self.reductions)

    def expand(self, tableau: int, founded: int, bottoms: int, details: int) -> int:
        self.tableau, self.founded, self.bottoms = tableau, founded, bottoms
        self.details = without_move(details)
        self.result_count = 0
        if self.finds_knots and HIGHEST & tableau & ~bottoms:
            unnamed = self.free & ~founded
            if knot(tableau, bottoms, crossed_pairs(details), unnamed & twins(unnamed)):
                return 0
        if self.digger is None or not self.digger.is_buried(
            tableau | founded, founded, waste_size(details), reserve_size(details)
        ):
            highest = risen(founded, self._in_hand(tableau, founded))
            self.due = highest & ~founded | next_up(highest)
            self._generate()
        return self.result_count

    def relax(self, tableau: int, founded: int, bottoms: int, details: int) -> None:
        """Uncovered free cards go back to the hand, so that many positions have one result."""
        waste = min(waste_size(details), count(self.dealt & ~(tableau | founded)))
        self.result_count = 0
        self._add_stripped(tableau, founded, bottoms, with_waste_size(without_move(details), waste))

    def worth(self, tableau: int, founded: int, bottoms: int, details: int) -> int:
        """The foundation cards that a position is credited with, to compare with `goal`."""
        if self.stops_at_empty_reserve:
            return 0 if self._top_of_reserve(details) else CARDS
        return count(risen(founded, self._in_hand(tableau, founded)))

    def may_refute(self, tableau: int, founded: int, bottoms: int, details: int) -> bool:
        """Placing a card that is at hand here seldom changes the answer."""
        if self.least_reserve < 0:
            return True
        if move_target(details) == ANY_PILE and self.free & bit(moved_card(details)):
            return False
        return reserve_size(details) >= self.least_reserve

    def _generate(self) -> None:
        pass

    def _add_stripped(self, tableau: int, founded: int, bottoms: int, details: int) -> None:
        pass

    def _send_up(self, run: int, card: int) -> None:
        """Send `card` to its foundation, after the `run` of cards at hand that go before it."""

    def _send_all_up(self, playable: int) -> None:
        """A card is `due` if all that its foundation lacks can come from the hand."""
        rising = playable & self.due
        while rising:
            card = lowest(rising)
            rising &= rising - 1
            self._send_up(lower_in_suit(card) & ~self.founded, card)

    def add_result(self, tableau: int, founded: int, bottoms: int, details: int) -> None:
        """Record a successor, after automatic filling and safe moves."""
        while True:
            top = self._top_of_reserve(details)
            if top and self.autofill and count(bottoms) < PILES:
                tableau |= top
                bottoms |= top
                details = without_reserve_top(details)
                continue
            safe = self._safe_cards(founded) & (tableau | top | self.free)
            if not safe:
                break
            card = lowest(safe)
            if bit(card) == top:
                details = without_reserve_top(details)
            elif bit(card) & self.free:
                tableau &= ~(twins(bit(card)) & self.free)  # either could bear this card's name
            tableau &= ~bit(card)
            bottoms &= tableau
            founded |= bit(card)
            details += self.height_unit[card]
        if self.forgets_layout and not (top and self.autofill):
            bottoms = 0
        crossed = crossed_pairs(details) & pairs_of(tableau & ~bottoms)
        result = self.results[self.result_count]
        result[TABLEAU] = tableau
        result[FOUNDED] = founded
        result[BOTTOMS] = bottoms
        result[DETAILS] = with_crossed_pairs(details, crossed)
        self.result_count += 1

    def _safe_cards(self, founded: int) -> int:
        """Few sets of foundations come up at a time, so the answers are kept."""
        at = mix(0, founded) >> 58
        if self.safe_for[at] != founded:
            self.safe_for[at] = founded
            if self.widens_safe:
                self.safe[at] = wider_safe_cards(founded, self.buildable)
            elif self.plays_safe:
                self.safe[at] = safe_cards(founded, self.buildable)
        return self.safe[at]

    def _top_of_reserve(self, details: int) -> int:
        return self.reserve_top[reserve_size(details)]

    def _dealable(self, wanted: int) -> int:
        """Those of the `wanted` cards that dealing can bring to the top of the waste.

        `turns` gets them too, as places in `in_turn`, where the last to be dealt comes first.
        `idle_wastes` gets the sizes that, once a card is taken, reach no more than an empty waste.
        """
        talon = self.dealt & ~(self.tableau | self.founded)
        places = places_in_reach(count(talon), waste_size(self.details), self.draw, self.redeals)
        in_step = ALL if self.draw == 1 else EVERY_THIRD
        self.idle_wastes = in_step | bit(count(talon)) >> 1 if self.redeals else 0
        wanted &= talon
        reached, turns = word(0), word(0)
        while wanted:
            card = lowest(wanted)
            wanted &= wanted - 1
            is_reached = places >> count(talon & self.dealt_before[card]) & 1
            reached |= is_reached << card
            turns |= is_reached * self.turn_of[card]
        self.turns = turns
        return reached

    def _rising_in_turn(self, dealable: int) -> int:
        """With redeals, a move up is tried early. In a single pass it would bury other cards."""
        return word(0) if self.redeals else dealable & next_up(self.founded)

    def _after_taking(self, card: int, target: int) -> int:
        """The details with the move noted, and a card of the reserve or talon taken off it."""
        details = with_move(self.details, card, target)
        talon = self.dealt & ~(self.tableau | self.founded)
        if bit(card) & talon:
            waste = count(talon & self.dealt_before[card])
            return with_waste_size(details, waste * number(~self.idle_wastes >> waste & 1))
        return (
            without_reserve_top(details) if bit(card) == self._top_of_reserve(details) else details
        )

    def _after_sending_up(self, run: int, card: int) -> int:
        return self._after_taking(card, FOUNDATION) + self.height_unit[card] * word(count(run) + 1)

    def _by_either_name(self, placed: int) -> int:
        """Placed cards, and the free twins that they can stand in for."""
        return placed | twins(placed & self.free) & self.free & ~self.founded

    def _in_hand(self, tableau: int, founded: int) -> int:
        """The free cards that may be taken as unplaced. Free twins stand in for each other."""
        free = self.free & ~founded
        return free & (~tableau | twins(free & ~tableau))


class LayoutGame(PairsGame):
    """Canfield with piles unordered and dealing folded into the move that follows it.

    It is exact if no card is `free`. Free cards are always at hand, which makes it a relaxation.
    """

    def _generate(self) -> None:
        built = self.tableau & ~self.bottoms
        self.tops = self.tableau & ~covered(built, crossed_pairs(self.details))
        fitting = ALL if self.free else both_twins(pairs_of(children(self.tops & self.buildable)))
        top = self._top_of_reserve(self.details)
        parts = built if self.moves_runs else built & self.tops if self.moves_tops else word(0)
        has_space = count(self.bottoms) < PILES
        dealable = self._dealable(ALL if has_space else fitting | next_up(self.founded))

        if has_space and (self.tableau_to_space or self.free):
            self._into_space(parts)
        self._build(parts & fitting)
        turns, rising = self.turns, self._rising_in_turn(dealable)
        while turns:
            card = bit(self.in_turn[lowest(turns)])
            turns &= turns - 1
            if has_space:
                self._into_space(card)
            self._build(card & fitting)
            if card & rising:
                self._send_up(0, lowest(card))
        if has_space:
            self._into_space(top)
        self._send_all_up(self._by_either_name(self.tops) | dealable & ~rising | top)
        self._build(self.bottoms & fitting)
        self._build(top & fitting)

    def _add_stripped(self, tableau: int, founded: int, bottoms: int, details: int) -> None:
        crossed = crossed_pairs(details)
        while True:
            idle = tableau & self.free & ~bottoms & ~covered(tableau & ~bottoms, crossed)
            if not idle:
                break
            tableau ^= idle
        unnamed = self.free & ~founded
        pairs = (unnamed & tableau) >> 26 & unnamed & ~tableau
        details = with_crossed_pairs(details, crossed ^ pairs ^ children(pairs))
        self.add_result(renamed(tableau, pairs), founded, renamed(bottoms, pairs), details)

    def _build(self, cards: int) -> None:
        """Put each card on every top that it fits, directly or by way of a chain from the hand."""
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            tableau, crossed, last = (
                self.tableau | bit(card),
                crossed_pairs(self.details),
                bit(card),
            )
            while True:
                wanted = both_twins(pairs_of(parents(last))) & self.buildable
                targets = self.tops & wanted
                while targets:
                    target = lowest(targets)
                    targets &= targets - 1
                    if not self._lies_under(card, target):
                        details = with_crossed_pairs(
                            self._after_taking(card, target), linked(crossed, last, bit(target))
                        )
                        self.add_result(tableau, self.founded, self.bottoms & ~bit(card), details)
                wanted &= self.free & ~(tableau | self.founded)
                if not wanted:
                    break
                crossed = linked(crossed, last, bit(lowest(wanted)))
                last = bit(lowest(wanted))
                tableau |= last

    def _into_space(self, cards: int) -> None:
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            details = self._after_taking(card, SPACE)
            self.add_result(
                self.tableau | bit(card), self.founded, self.bottoms | bit(card), details
            )

    def _send_up(self, run: int, card: int) -> None:
        if not bit(card) & self.free or bit(card) & self.tops:
            self._send_up_renamed(run, card, 0)
        if bit(card) & twins(self.tops & self.free) & self.free:
            self._send_up_renamed(run, card, pairs_of(bit(card)))

    def _send_up_renamed(self, run: int, card: int, pairs: int) -> None:
        """Send cards up once the twins of `pairs`, and of any placed card of `run`, swap names."""
        pairs |= pairs_of(self.tableau & run)
        crossed = crossed_pairs(self.details) ^ pairs ^ children(pairs)
        details = with_crossed_pairs(self._after_sending_up(run, card), crossed)
        tableau, bottoms = renamed(self.tableau, pairs), renamed(self.bottoms, pairs)
        others = ~bit(card)
        self.add_result(tableau & others, self.founded | run | bit(card), bottoms & others, details)

    def _lies_under(self, card: int, top: int) -> bool:
        """Whether `card` is in the pile of `top`. Without a chain, that takes a run of 26."""
        if not bit(card) & self.tableau or not (self.free or pairs_of(self.tableau) == PAIRS):
            return False
        under = bit(top)
        while not under & (self.bottoms | bit(card)):
            under = covered(under, crossed_pairs(self.details))
        return under == bit(card)


class TwinGame(PairsGame):
    """Canfield with the tableau's layout forgotten, and the `free` cards always at hand.

    docs/researchers/games.md defines this game and argues that it loses no real win.
    """

    def _generate(self) -> None:
        tableau, founded = self.tableau, self.founded
        if self.bottoms:
            load = parents(tally(tableau & ~self.bottoms))
            self.has_space, self.wanted_parents = False, 0
        else:
            load = parents(tally(tableau)) & self.buildable
            starts = pile_starts(tableau, self.buildable)
            self.has_space = count(starts) < PILES
            self.wanted_parents = parents(pairs_of(starts)) & self.buildable
        self.room = pairs_of(tally(tableau) & ~load)

        top = self._top_of_reserve(self.details)
        self.linkable = self._linkable(pairs_of(self.free & ~(tableau | founded)))
        if self.has_space or self.wanted_parents & self.linkable:
            fitting = liftable = ALL
        else:
            liftable = both_twins(self.room | self.linkable)
            fitting = children(liftable & self.buildable)
        dealable = self._dealable(fitting | self.due)
        placed, rising = self._by_either_name(tableau), self._rising_in_turn(dealable)

        self._send_all_up(placed & ~self.bottoms & liftable)
        turns = self.turns
        while turns:
            card = bit(self.in_turn[lowest(turns)])
            turns &= turns - 1
            self._place(card & fitting)
            if card & rising:
                self._send_up(0, lowest(card))
        self._send_all_up(self.bottoms & liftable | dealable & ~rising | top)
        self._place(self.bottoms & fitting)
        self._place(top & fitting)

    def _add_stripped(self, tableau: int, founded: int, bottoms: int, details: int) -> None:
        if not (self.autofill and self._top_of_reserve(details)):
            bottoms = 0
        while True:
            room = pairs_of(tally(tableau) & ~parents(tally(tableau & ~bottoms)))
            idle = tableau & self.free & ~bottoms & both_twins(room)
            if not idle:
                break
            tableau ^= idle & ~(idle >> 26)
        unnamed = self.free & ~(founded | bottoms)
        tableau = renamed(tableau, (unnamed & tableau) >> 26 & unnamed & ~tableau)
        self.add_result(tableau, founded, bottoms, with_crossed_pairs(details, 0))

    def _place(self, cards: int) -> None:
        hand = self.free & ~(self.tableau | self.founded)
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            ways = self._ways(parents(pairs_of(bit(card))) & self.buildable, hand)
            for way in range(ways):
                tableau = self.tableau | self.chains[way] | bit(card)
                details = self._after_taking(card, ANY_PILE)
                self.add_result(tableau, self.founded, self.bottoms & ~bit(card), details)

    def _send_up(self, run: int, card: int) -> None:
        tableau = renamed(self.tableau, pairs_of(self.tableau & run))
        founded = self.founded | run
        details = self._after_sending_up(run, card)
        if not bit(card) & (self.tableau | self.free):
            self.add_result(tableau, founded | bit(card), self.bottoms, details)
            return
        for way in range(self._ways(pairs_of(bit(card)), self.free & ~(tableau | founded))):
            after = tableau | self.chains[way]
            after ^= bit(card) if after & bit(card) else twins(bit(card))
            self.add_result(after, founded | bit(card), self.bottoms & ~bit(card), details)

    def _linkable(self, at_hand: int) -> int:
        """The pairs from which cards at hand lead up to a card with room."""
        linkable, more = word(0), children(self.room & self.buildable) & at_hand
        while more:
            linkable |= more
            more = children(more & self.buildable) & at_hand & ~linkable
        return linkable

    def _ways(self, pair: int, hand: int) -> int:
        """Write to `chains` each least set of cards at hand that frees a space or a card of `pair`.

        Returns how many there are. With no `pair`, only a space will do.
        """
        if self.has_space or pair & self.room:
            self.chains[0] = 0
            return 1
        ways = number(0)
        starts = (pair | self.wanted_parents) & self.linkable
        while starts:
            self.chains[ways] = self._chain(bit(lowest(starts)), hand)
            starts &= starts - 1
            if self.chains[ways]:
                ways += 1
        return ways

    def _chain(self, pair: int, hand: int) -> int:
        """Cards at hand that lead from `pair` up to a card with room, or 0 if there are none."""
        chain = word(0)
        while not pair & self.room:
            cards = hand & both_twins(pair) & ~chain
            pair = parents(pair) & self.buildable
            if not (cards and pair):
                return 0
            chain |= bit(lowest(cards))
        return chain
