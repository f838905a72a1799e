"""The checkers' test of a `Table` is the spec's, so a loss theorem need not assume validity."""

from collections.abc import Iterable

import z3

from cardproof_proofs import statement
from cardproof_proofs.canfield.any_play import assumed, numbering
from cardproof_proofs.canfield.symbols import ANY_RULES, table
from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact, discharge
from cardproof_proofs.logic.tactics import lemma, prove, unfold
from cardproof_proofs.reading.code import at_each_index
from cardproof_proofs.reading.code import validity as code
from cardproof_proofs.reading.machine import TABLE
from cardproof_spec.canfield import invariant
from cardproof_spec.canfield.cards import PACK_SIZE, is_card, rank, suit
from cardproof_spec.canfield.rules import is_supported
from cardproof_spec.canfield.table import ZONES
from cardproof_spec.logic import And, Between, Bool, Implies, Int

_FIRST = table(0)


@lemma
def ranked(card: Int) -> Fact:
    """The cards are 0 to 51, and division by four gives the rank and the suit of each."""
    is_number = Between(0, card, PACK_SIZE - 1)
    parts = And(is_card(card), rank(card) == code.card_rank(card), suit(card) == card % 4)
    return unfold(Implies(is_number, parts), [numbering(card / 4 + 1, card % 4)])


@lemma
def _each_card(last: Int, card: Int) -> Fact:
    """The loop over the cards tests each of them."""
    return at_each_index(code.are_somewhere, [last], card, code.is_somewhere(card))


@lemma
def _each_zone(last: Int, zone: Int) -> Fact:
    """The loop over the zones tests each of them."""
    return at_each_index(code.zones_are_valid, [last], zone, code.zone_is_valid(zone))


@lemma
def _each_slot(zone: Int, last: Int, slot: Int) -> Fact:
    """The loop over a zone's slots tests each of them."""
    return at_each_index(code.slots_are_valid, [zone, last], slot, code.slot_is_valid(zone, slot))


def _if_it_passes(claim: Bool, by: Iterable[Fact] = ()) -> Fact:
    return unfold(Implies(code.is_valid(), claim), by)


@derived
def a_table_that_the_checker_passes_is_valid(card: Int, zone: Int, slot: Int) -> Fact:
    """If the checker's `is_valid` is true, the rules are supported and the table is valid."""
    last_zone, last_slot = ZONES[-1], _FIRST.length(zone) - 1
    supported = _if_it_passes(is_supported(ANY_RULES))
    zones = [_each_zone(last_zone, each) for each in ZONES]
    sizes = _if_it_passes(invariant.sizes_are_valid(ANY_RULES, _FIRST), zones)
    placed = _if_it_passes(
        invariant.card_is_somewhere(_FIRST, card), [_each_card(PACK_SIZE - 1, card)]
    )
    by = [_each_zone(last_zone, zone), _each_slot(zone, last_slot, slot)]
    by += [_each_slot(zone, last_slot, slot - 1)]
    by += [ranked(_FIRST.at(zone, each)) for each in (slot, slot - 1)]
    filled = _if_it_passes(invariant.slot_is_valid(ANY_RULES, _FIRST, zone, slot), by)
    claim = And(statement.SUPPORTED.formula(), statement.VALID.formula())
    return prove(Implies(code.is_valid(), claim), [supported, sizes, placed, filled])


def loss_theorem(bound: Fact, accepts: Fact, described: Fact) -> Fact:
    """From a `bound` that assumes what the checker tests before it looks at a set.

    `accepts` is the equation of that function, and `described` what its lemmas suppose.
    """
    premise = accepts.formula.arg(0)
    valid = a_table_that_the_checker_passes_is_valid(statement.CARD, statement.ZONE, statement.SLOT)
    tested = described, assumed(statement.SUPPORTED), assumed(statement.VALID)
    proofs = [prove(z3.Implies(premise, each.formula), [accepts, valid]) for each in tested]
    claim = statement.no_play_beats(premise, TABLE.at_most)
    return prove(claim, [discharge(bound, premise, proofs), accepts])
