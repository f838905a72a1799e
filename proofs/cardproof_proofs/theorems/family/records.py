"""When a record stands for a table, and what a look-up finds."""

from cardproof_proofs.canfield import any_play
from cardproof_proofs.canfield.symbols import is_in_play, table
from cardproof_proofs.family.code import code, named
from cardproof_proofs.family.machine import KNOWN, START, Position
from cardproof_proofs.family.tables import (
    ANY_CARD,
    ForEveryCard,
    card_under,
    is_bottom,
    is_built,
    is_placed,
    is_up,
    piles,
)
from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import lemma, prove, uses
from cardproof_proofs.logic.terms import Word
from cardproof_proofs.reading.words import has
from cardproof_proofs.theorems.family import start
from cardproof_proofs.theorems.family.tactics import of_any_table_with_members, prove_with_members
from cardproof_spec.canfield.cards import SPADES, is_red, suit
from cardproof_spec.canfield.money import foundation_cards
from cardproof_spec.canfield.table import RESERVE, TALON
from cardproof_spec.logic import And, Bool, Implies, Int, Or


def is_exact(here: Position) -> Bool:
    return here.kind == named("EXACT")


def is_counting(kind: Int) -> Bool:
    return Or(kind == named("COUNTED"), kind == named("TWINS"))


def keeps_bottoms(here: Position) -> Bool:
    return Or(is_exact(here), And(START.autofill, here.reserve > 0))


@ForEveryCard
def has_the_cards(here: Position, time: Int, card: Int) -> Bool:
    under = card_under(time, card)
    return And(
        has(here.tableau, card) == is_placed(time, card),
        has(here.founded, card) == is_up(time, card),
        Implies(keeps_bottoms(here), has(here.bottoms, card) == is_bottom(time, card)),
        Implies(
            And(is_exact(here), is_built(time, card)),
            And(
                has(here.low, card) == is_red(under),
                has(here.high, card) == (suit(under) >= SPADES),
            ),
        ),
    )


def has_the_sizes(here: Position, time: Int) -> Bool:
    """Its waste and redeals may be earlier ones, from which dealing leads to the table's."""
    now = table(time)
    return And(
        is_in_play(time),
        Or(is_exact(here), is_counting(here.kind)),
        Implies(is_exact(here), here.piles == piles(time)),
        here.up == foundation_cards(now),
        here.reserve == now.length(RESERVE),
        here.talon == now.length(TALON),
        code.deals_to(here.talon, here.waste, here.redeals, now.waste, now.redeals),
    )


def stands_for(here: Position, time: Int) -> Bool:
    return And(has_the_sizes(here, time), has_the_cards(here, time))


def first_position() -> Position:
    return Position(named("EXACT"), *(getattr(START, part) for part in Position._fields[1:]))


@derived
def the_start_stands_for_the_first_table() -> Fact:
    """The position that the checker looks for first stands for the play's first table."""
    here = first_position()
    cards = has_the_cards.proved(
        is_in_play(0),
        (here, 0),
        lambda claim: of_any_table_with_members(0, claim, [start.has_the_cards(ANY_CARD)]),
    )
    by = [cards, start.has_the_sizes(), any_play.setting()]
    return prove_with_members(stands_for(here, 0), by, [code.deals_to])


@lemma
def _each_slot_is_checked(low: Int, high: Int, slot: Int) -> Fact:
    """If the checker accepts a range of slots, it has found the record in each used one closed."""
    middle = low + (high - low) / 2
    given = And(code.are_closed(low, high), low <= slot, slot < high, KNOWN.is_used(slot))
    return prove(
        Implies(given, code.is_closed(KNOWN.record(slot))),
        [code.are_closed.equation(low, high)],
        measure=[high - low],
        given=[
            # the lower half of the range
            {high: middle},
            # the upper half
            {low: middle},
        ],
    )


@derived
def every_record_is_closed(slot: Int) -> Fact:
    """If the checker accepts a loss, it has found the record in each slot closed."""
    return prove_with_members(
        Implies(And(code.holds(), code.is_filled(slot)), code.is_closed(KNOWN.record(slot))),
        [code.holds.equation(), _each_slot_is_checked(0, KNOWN.slots, slot)],
    )


def found(here: Position, kind: Int) -> Position:
    record: Position = KNOWN.record(code.slot_for(here, kind))
    return record


@derived
def a_look_up_finds_a_closed_record(here: Position, kind: Int, time: Int) -> Fact:
    """If a position is present, a closed record stands for any table that it stands for."""
    other, meaning = found(here, kind), code.is_present.equation(here, kind)
    given = And(
        code.is_present(here, kind),
        stands_for(here, time),
        Or(kind == here.kind, is_counting(kind)),
    )
    cards = has_the_cards.proved(
        given,
        (other, time),
        lambda claim: prove_with_members(claim, [meaning, has_the_cards.at(here, time, ANY_CARD)]),
    )
    sizes = of_any_table_with_members(
        time,
        Implies(given, And(has_the_sizes(other, time), other.kind == kind)),
        [meaning],
        [code.deals_to],
    )
    return prove_with_members(
        Implies(
            And(code.holds(), given),
            And(code.is_closed(other), stands_for(other, time), other.kind == kind),
        ),
        [cards, sizes, meaning, every_record_is_closed(code.slot_for(here, kind))],
    )


@lemma
def a_look_up_finds_a_buried_record(founded: Word, waste: Word, stock: Word, reserve: Int) -> Fact:
    """If the loss holds and a look-up finds a buried record, that record passes `is_buried`, and
    the loss rules out no more than a win.
    """
    sought = founded, waste, stock, reserve
    meaning = code.has_buried.equation(*sought)
    ((slot,),) = uses(code.is_filled(0).decl(), meaning)
    return prove(
        Implies(
            And(code.holds(), code.has_buried(*sought)),
            And(code.is_buried(*sought), START.at_most >= 51),
        ),
        [meaning, every_record_is_closed(slot), code.is_closed.equation(KNOWN.record(slot))],
    )
