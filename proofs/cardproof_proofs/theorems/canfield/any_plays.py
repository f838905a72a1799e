"""Whole plays of any game of the family."""

from cardproof_proofs.canfield import any_play
from cardproof_proofs.canfield.citing import Citing
from cardproof_proofs.canfield.symbols import (
    ANY_RULES,
    AT,
    KIND,
    KINDS,
    ZONE,
    has_move,
    is_in_play,
    table,
)
from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact, substituted
from cardproof_proofs.logic.tactics import definition, lemma, prove, unfold
from cardproof_spec.canfield import invariant
from cardproof_spec.logic import And, Bool, Implies, Int


@definition
def _sizes_hold(time: Int) -> Bool:
    return invariant.sizes_are_valid(ANY_RULES, table(time))


@definition
def _card_holds(time: Int, card: Int) -> Bool:
    return invariant.card_is_somewhere(table(time), card)


@definition
def _slot_holds(time: Int, zone: Int, slot: Int) -> Bool:
    return invariant.slot_is_valid(ANY_RULES, table(time), zone, slot)


def _holds(time: Int, card: Int, zone: Int, slot: Int) -> Bool:
    return And(_sizes_hold(time), _card_holds(time, card), _slot_holds(time, zone, slot))


@derived
def every_table_of_a_play_is_valid(time: Int, card: Int, zone: Int, slot: Int) -> Fact:
    """From a valid table, every table that legal moves reach is valid."""
    return always_valid(any_play.starts_valid(card, zone, slot), time, card, zone, slot)


def always_valid(at_the_start: Fact, time: Int, card: Int, zone: Int, slot: Int) -> Fact:
    """The induction, from a fact that the first table is valid at this card and slot."""
    after = table(time + 1)
    parts = (
        *any_play.validity(after, card, zone, slot)[:2],
        invariant.slot_holds_its_own_card(after, zone, slot),
        invariant.slot_continues_a_run(ANY_RULES, after, zone, slot),
        invariant.slot_continues_a_foundation(after, zone, slot),
    )
    steps, earlier = [], []
    for kind in KINDS:
        cases, needed = [], []
        for part in parts:
            by = any_play.with_step(time, kind, part)
            cards = [each for (each,) in any_play.uses_at(time, ZONE, *by)]
            somewhere = [_card_holds.equation(time, each) for each in cards]
            slots = any_play.uses_at(time, AT, *by, *somewhere)
            known = [_sizes_hold(time), *(_card_holds(time, each) for each in cards)]
            known += (_slot_holds(time, *place) for place in slots)
            cases.append(unfold(Implies(And(has_move(time), KIND(time) == kind, *known), part), by))
            needed += known
            earlier += [{card: each} for each in cards] + [{zone: z, slot: s} for z, s in slots]
        now_holds = And(has_move(time), KIND(time) == kind, *needed)
        folded = [_sizes_hold.equation(time + 1), _card_holds.equation(time + 1, card)]
        folded.append(_slot_holds.equation(time + 1, zone, slot))
        goal = Implies(now_holds, _holds(time + 1, card, zone, slot))
        steps.append(prove(goal, [*cases, *folded]))
    at_first = unfold(_holds(0, card, zone, slot), [at_the_start])
    back = {time: time - 1}
    always = prove(
        Implies(is_in_play(time), _holds(time, card, zone, slot)),
        [at_first, any_play.has_a_kind(time - 1), *(step.at(back) for step in steps)],
        measure=[time],
        given=[
            back | {name: substituted(value, back) for name, value in values.items()}
            for values in earlier
        ],
    )
    return unfold(
        Implies(is_in_play(time), And(*any_play.validity(table(time), card, zone, slot))), [always]
    )


def _part(index: int, time: Int, card: Int = 0, zone: Int = 0, slot: Int = 0) -> Fact:
    part = any_play.validity(table(time), card, zone, slot)[index]
    valid = every_table_of_a_play_is_valid(time, card, zone, slot)
    return prove(Implies(is_in_play(time), part), [valid])


@lemma
def sizes_are_valid(time: Int) -> Fact:
    """At each table of a play, the sizes are valid."""
    return _part(0, time)


@lemma
def card_is_somewhere(time: Int, card: Int) -> Fact:
    """At each table of a play, each card is in the slot that it is said to be in."""
    return _part(1, time, card=card)


@lemma
def slot_is_valid(time: Int, zone: Int, slot: Int) -> Fact:
    """At each table of a play, each slot is valid."""
    return _part(2, time, zone=zone, slot=slot)


_citing = Citing(
    any_play.setting, any_play.STEPS, sizes_are_valid, card_is_somewhere, slot_is_valid
)
with_validity, of_any_table = _citing.with_validity, _citing.of_any_table
of_any_move = _citing.of_any_move
