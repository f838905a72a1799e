"""The game between the spec's and the checker's: the twin game with its free cards always loose.

It has no chains, no names and no safe moves. Nothing here is trusted: the theorem does not speak of
it, so it borrows the checker's own bit rules. A move is a card, as a set, and whether it goes `up`.
"""

from typing import NamedTuple

from cardproof_proofs.logic.tactics import TupleDefinition, definition, opaque
from cardproof_proofs.logic.terms import Word
from cardproof_proofs.loss.code import code
from cardproof_proofs.loss.machine import START, Position
from cardproof_proofs.loss.sets import ALL, apart, is_single, meets, when, within
from cardproof_proofs.reading.words import size
from cardproof_spec.logic import And, Bool, Either, Not, Or


class Cards(NamedTuple):
    tableau: Word
    founded: Word
    bottoms: Word

    @staticmethod
    def of(position: Position) -> "Cards":
        return Cards(position.tableau, position.founded, position.bottoms)

    def placed_in(self, position: Position) -> Position:
        return position._replace(**self._asdict())

    @property
    def played(self) -> Word:
        return self.tableau | self.founded

    @property
    def placed(self) -> Word:
        """The tableau's cards, and the free twins that they can stand in for."""
        return self.tableau | code.twins(self.tableau & START.free) & START.free & ~self.founded

    @property
    def waiting(self) -> Word:
        return START.reserve & ~self.played

    @property
    def top(self) -> Word:
        return code.reserve_top(self.waiting)

    @property
    def talon(self) -> Word:
        return START.dealt & ~self.played

    @property
    def loose(self) -> Word:
        return self.top | (START.dealt | START.free) & ~self.played

    @property
    def keeps_bottoms(self) -> Bool:
        return And(START.autofill, self.waiting != 0)

    def equals(self, other: "Cards") -> Bool:
        return And(*(mine == theirs for mine, theirs in zip(self, other, strict=True)))

    def unless(self, condition: Bool, other: "Cards") -> "Cards":
        return Cards(*(when(condition, *parts) for parts in zip(other, self, strict=True)))

    def moved(self, card: Word, up: Bool) -> "Cards":
        """With the card moved, and the bottoms as they were."""
        tableau = when(up, self.tableau & ~card, self.tableau | card)
        return Cards(tableau, self.founded | when(up, card), self.bottoms)

    def filled(self, card: Word) -> "Cards":
        """With the reserve's top in the space, if the card that has moved was a bottom."""
        filler = when(And(START.autofill, meets(card, self.bottoms)), self.top)
        return Cards(self.tableau | filler, self.founded, self.bottoms & ~card | filler)

    def forgetting(self) -> "Cards":
        return self._replace(bottoms=when(self.keeps_bottoms, self.bottoms))

    def settled(self, card: Word) -> "Cards":
        return self.filled(card).forgetting()


@opaque
def is_stack(waiting: Word) -> Bool:
    """These are the bottom cards of the first reserve."""
    return And(waiting == START.reserve_bottom(size(waiting)), within(waiting, START.reserve))


@opaque
def at_most_four(members: Word) -> Bool:
    return size(members) <= 4


def is_unbroken(founded: Word) -> Bool:
    return And(within(founded, ALL), apart(code.successors(ALL & ~founded), founded))


def built_cards_fit(tableau: Word, bottoms: Word) -> Bool:
    parents = code.children(code.tally(tableau & code.buildable()))
    return And(within(bottoms, tableau), within(code.tally(tableau & ~bottoms), parents))


def is_in_order(cards: Cards) -> Bool:
    """All of validity that is not a count of piles."""
    talon = START.dealt | START.free
    return And(
        within(cards.tableau, ALL),
        apart(cards.tableau, cards.founded),
        is_unbroken(cards.founded),
        is_stack(cards.waiting),
        within(ALL, cards.played | START.reserve | talon),
        (cards.bottoms != 0) == cards.keeps_bottoms,
        within(cards.bottoms, cards.tableau & ~talon),
    )


def has_four_piles(tableau: Word, bottoms: Word) -> Bool:
    with_bottoms = And(built_cards_fit(tableau, bottoms), at_most_four(bottoms))
    return Either(bottoms != 0, with_bottoms, at_most_four(code.pile_starts(tableau)))


@definition
def is_valid(cards: Cards) -> Bool:
    return And(is_in_order(cards), has_four_piles(cards.tableau, cards.bottoms))


@definition
def has_way(tableau: Word, bottoms: Word, wanted: Word) -> Bool:
    return Or(meets(wanted, code.room(tableau, bottoms)), code.has_space(tableau, bottoms))


def is_idle(cards: Cards, card: Word, up: Bool) -> Bool:
    """A deal, a move within the tableau, or one of a card that has gone up early."""
    return Or(
        within(card, cards.founded), And(Not(up), meets(card, cards.tableau & ~cards.bottoms))
    )


def is_offered(cards: Cards, card: Word, up: Bool) -> Bool:
    rising = code.next_up(cards.founded) & (cards.loose | cards.tableau)
    return And(is_single(card), meets(card, when(up, rising, cards.loose | cards.bottoms)))


def needs_a_way(cards: Cards, card: Word, up: Bool) -> Bool:
    return Or(Not(up), meets(card, cards.tableau))


@definition
def allows(cards: Cards, card: Word, up: Bool) -> Bool:
    way = has_way(cards.tableau, cards.bottoms, code.wanted_pair(card, up))
    is_move = And(is_offered(cards, card, up), Or(Not(needs_a_way(cards, card, up)), way))
    return Or(card == 0, And(is_single(card), is_idle(cards, card, up)), is_move)


@TupleDefinition
def after(cards: Cards, card: Word, up: Bool) -> Cards:
    return cards.moved(card, up).settled(card).unless(is_idle(cards, card, up), cards)


def builders(cards: Word) -> Word:
    """The cards that could be built on any of these."""
    return code.both_twins(code.pairs_of(code.children(cards & code.buildable())))


def willing_once(cards: Cards, gone: Word) -> Word:
    """The cards outside the tableau that could go up, and bear none but those that are `gone`."""
    needed = code.both_twins(code.pairs_of(code.parents(ALL & ~gone))) & code.buildable()
    return code.next_up(cards.founded) & ~cards.tableau & ~needed


def willing(cards: Cards) -> Word:
    """The cards that may as well go up as be placed, whenever they come to be played."""
    return willing_once(cards, cards.founded | willing_once(cards, cards.founded))


@definition
def is_safe(cards: Cards, card: Word) -> Bool:
    return And(
        is_single(card),
        meets(card, code.next_up(cards.founded) & (cards.tableau | cards.top | START.free)),
        within(builders(card), cards.founded | willing(cards)),
    )


@definition
def covers(record: Cards, real: Cards) -> Bool:
    """The record differs only in free cards, and has no more of those up or of any pair placed."""
    return And(
        within((record.tableau ^ real.tableau) | (record.founded ^ real.founded), START.free),
        apart(record.tableau, record.founded),
        within(record.founded, real.founded),
        within(code.tally(record.tableau), code.tally(real.tableau)),
        record.bottoms == real.bottoms,
    )
