"""What the checker's recursive functions come to."""

from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import lemma, prove, recursive, unfold
from cardproof_proofs.logic.terms import Word
from cardproof_proofs.loss.code import code, constant
from cardproof_proofs.loss.loose_game import Cards, is_unbroken
from cardproof_proofs.loss.machine import KNOWN, START, Position
from cardproof_proofs.loss.sets import ALL, is_single, meets, within
from cardproof_proofs.reading.machine import lowest
from cardproof_proofs.reading.words import EMPTY, has, has_is_membership, size
from cardproof_spec.logic import And, Between, Bool, If, Implies, Int, Or


def is_checked() -> Bool:
    """The checker has found the set closed."""
    return code.are_closed(0, KNOWN.slots)


def stored(slot: Int) -> Position:
    return Position(*(getattr(KNOWN, part)(slot) for part in Position._fields))


@derived
def every_slot_is_checked(low: Int, high: Int, slot: Int) -> Fact:
    """If the checker accepts a range of slots, it has found the position in each one closed."""
    middle = low + (high - low) / 2
    given = And(code.are_closed(low, high), low <= slot, slot < high, KNOWN.is_used(slot))
    return prove(
        Implies(given, code.is_closed(stored(slot))),
        [code.are_closed.equation(low, high)],
        measure=[high - low],
        given=[
            # the lower half of the range
            {high: middle},
            # the upper half
            {low: middle},
        ],
    )


@lemma
def each_card_is_tried(here: Position, cards: Word, up: Bool, card: Word) -> Fact:
    """If the checker's loop over some cards passes, the set keeps the move of each of them."""
    return prove(
        Implies(
            And(code.keeps_each(here, cards, up), is_single(card), within(card, cards)),
            code.keeps_move(here, card, up),
        ),
        [code.keeps_each.equation(here, cards, up)],
        measure=[cards],
        given=[{cards: cards & ~lowest(cards)}],  # the rest of the loop, after the lowest card
    )


@lemma
def each_chain_is_tried(here: Position, card: Word, up: Bool, pairs: Word, pair: Word) -> Fact:
    """If the checker's loop over some pairs passes, the set keeps the move's result after the chain
    from each of them that has one.
    """
    cards = Cards.of(here)
    links = code.chain(START.free & ~cards.played, code.room(cards.tableau, cards.bottoms), pair)
    given = And(
        code.keeps_chains(here, card, up, pairs), is_single(pair), within(pair, pairs), links != 0
    )
    return prove(
        Implies(given, code.keeps_result(here, card, up, links)),
        [code.keeps_chains.equation(here, card, up, pairs)],
        measure=[pairs],
        given=[{pairs: pairs & ~lowest(pairs)}],  # the rest of the loop, after the lowest pair
    )


@lemma
def a_stuck_card_has_no_placing(here: Position, card: Word, waste: Int) -> Fact:
    """A card that the checker does not try to place has no such move to keep."""
    turned, given = here._replace(waste=waste), And(card != 0, within(card, code.stuck(here)))
    return unfold(
        Implies(given, code.keeps_move(turned, card, False)),
        [
            code.stuck.equation(here),
            code.keeps_move.equation(turned, card, False),
            code.keeps_twin_move.equation(turned, card, False),
            code.keeps_chains.equation(turned, card, False, EMPTY),
        ],
    )


def place_of(cards: Cards, slot: Int) -> Int:
    return size(START.talon_before(slot) & ~cards.played)


@lemma
def each_slot_is_tried(here: Position, rising: Word, places: Word, since: Int, slot: Int) -> Fact:
    """If the checker's loop over the dealt slots from `since` on passes, the set keeps the placing
    of each card left there at one of the `places`, and its rise if it is one of the `rising`.
    """
    cards = Cards.of(here)
    card, place = code.talon_card(slot) & ~cards.played, place_of(cards, slot)
    turned, loop = here._replace(waste=place), (here, code.stuck(here), rising, places, since)
    given = And(code.keeps_talon(*loop), Between(since, slot, START.dealt_size - 1))
    moves = And(
        code.keeps_move(turned, card, False),
        Implies(meets(card, rising), code.keeps_move(turned, card, True)),
    )
    return prove(
        Implies(And(given, card != 0, has(places, place)), moves),
        [code.keeps_talon.equation(*loop), a_stuck_card_has_no_placing(here, card, place)],
        measure=[slot - since],
        given=[{since: since + 1}],  # the rest of the loop, from the next slot
    )


@derived
def cards_at_hand_rise_far_enough(founded: Word, hand: Word, real: Word) -> Fact:
    """A record's risen foundations hold any unbroken ones that add only cards at hand to them."""
    rising = code.next_up(founded) & hand
    given = And(is_unbroken(real), within(real, founded | hand), within(founded, ALL))
    risen = code.risen(founded, hand)
    steps = And(within(rising, ALL & ~founded), Implies(rising == 0, within(real, founded)))
    return prove(
        Implies(given, And(within(real | founded, risen), within(risen, ALL))),
        [code.risen.equation(founded, hand), unfold(Implies(given, steps))],
        measure=[~founded],
        given=[{founded: founded | rising}],  # the next round, with these cards up
    )


def _has_place(here: Position, waste: Int, place: Int) -> Bool:
    return Or(place < 0, has(code.in_reach(here, waste), place))


@recursive(lambda here, place, slot, tries: [tries])
def _slot_with(here: Position, place: Int, slot: Int, tries: Int) -> Int:
    """The first slot of a look-up that has this place in reach."""
    is_it = Or(tries <= 0, _has_place(here, KNOWN.waste(slot), place))
    return If(is_it, slot, _slot_with(here, place, KNOWN.next_alike(slot), tries - 1))


@lemma
def _some_slot_reaches(here: Position, missing: Word, place: Int, slot: Int, tries: Int) -> Fact:
    """If a look-up succeeds, then for each place that it was missing, `_slot_with` finds a slot
    that has the position's cards and that place in reach.
    """
    found, places = _slot_with(here, place, slot, tries), code.in_reach(here, KNOWN.waste(slot))
    given = And(code.reaches(here, missing, slot, tries), Or(place < 0, has(missing, place)))
    following = {slot: KNOWN.next_alike(slot), tries: tries - 1}
    return prove(
        Implies(
            given, And(code.has_cards(found, here), _has_place(here, KNOWN.waste(found), place))
        ),
        [
            code.reaches.equation(here, missing, slot, tries),
            _slot_with.equation(here, place, slot, tries),
            has_is_membership(missing, places, place),
        ],
        measure=[tries],
        given=[
            # the next slot, if the look-up does not count this one's places
            following,
            # the next slot, with this one's places no longer missing
            following | {missing: missing & ~places},
        ],
    )


def stand_in(here: Position, place: Int) -> Position:
    """The stored position that has the cards of a present one, and this place in reach."""
    return here._replace(waste=KNOWN.waste(_slot_with(here, place, *_first_look(here))))


def _first_look(here: Position) -> tuple[Int, Int]:
    """The slot that a look-up starts from, and its number of tries."""
    tries = constant("_WASTE_SIZES")
    return KNOWN.find(here.tableau, here.founded, here.bottoms, here.across), tries


@derived
def a_present_position_has_a_closed_stand_in(here: Position, place: Int) -> Fact:
    """For each place that a present position has in reach, so has a closed one with its cards."""
    found, other = _slot_with(here, place, *_first_look(here)), stand_in(here, place)
    given = And(is_checked(), code.is_present(here), _has_place(here, here.waste, place))
    return prove(
        Implies(given, And(code.is_closed(other), _has_place(here, other.waste, place))),
        [
            code.is_present.equation(here),
            code.has_cards.equation(found, here),
            _some_slot_reaches(here, code.in_reach(here, here.waste), place, *_first_look(here)),
            every_slot_is_checked(0, KNOWN.slots, found),
        ],
    )
