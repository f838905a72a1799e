"""The checker's `reach` is the spec's stock closure."""

from cardproof_proofs.canfield.unknowns import RULES
from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import lemma, prove
from cardproof_proofs.loss.code import code
from cardproof_proofs.loss.machine import START
from cardproof_proofs.reading.words import a_member_is_one_bit, first, has, has_is_membership
from cardproof_proofs.theorems.loss.tables import start
from cardproof_spec.canfield.shortcuts import dealing_reaches
from cardproof_spec.logic import And, Between, Bool, If, Implies, Int, Not, Or


def _for_each_member(member: Int, members: range, claim: Bool, by: list[Fact]) -> Fact:
    cases = [
        prove(Implies(member == each, claim), [*by, *map(first.equation, (each, each + 1))])
        for each in members
    ]
    return prove(Implies(Between(members[0], member, members[-1]), claim), cases)


@lemma
def _first_has(count: Int, member: Int) -> Fact:
    """The members of `first(count)` are the numbers from 0 to 63 that are less than `count`."""
    claim = has(first(count), member) == (member < count)
    by = [has.equation(first(count), member), first.equation(count)]
    inside = _for_each_member(member, range(64), claim, by)
    outside = Implies(Not(Between(0, member, 63)), Not(has(first(count), member)))
    return prove(And(inside.formula, outside), [inside, by[0], a_member_is_one_bit(member)])


@lemma
def _in_step(waste: Int, place: Int) -> Fact:
    """For a waste of 0 cards or more, `in_step` has just those of the 34 places that are a whole
    number of deals from the waste's top.
    """
    places = code.in_step(waste)
    claim = Implies(
        waste >= 0, has(places, place) == Or(START.draw == 1, (place + 1 - waste) % 3 == 0)
    )
    return _for_each_member(
        place, range(34), claim, [has.equation(places, place), code.in_step.equation(waste)]
    )


@lemma
def _is_in_reach(cards: Int, waste: Int, place: Int) -> Fact:
    """`reach` has just these places of a talon: the last, those in step with the waste from its top
    on, and, with redeals, those in step with an empty waste.
    """
    ahead = code.in_step(waste) & ~first(waste - 1)
    last = first(cards) & ~first(cards - 1)
    this_pass = ahead | last
    parts = (
        (code.in_step(waste), first(waste - 1)),
        (first(cards), first(cards - 1)),
        (ahead, last),
        (this_pass, code.in_step(0)),
        (this_pass, first(cards)),
        (this_pass | code.in_step(0), first(cards)),
    )
    is_dealt_to = Or(
        And(has(code.in_step(waste), place), place >= waste - 1),
        place == cards - 1,
        And(START.redeals, has(code.in_step(0), place)),
    )
    return prove(
        has(code.reach(cards, waste), place)
        == And(Between(0, place, 63), place < cards, is_dealt_to),
        [
            code.reach.equation(cards, waste),
            *(has_is_membership(*each, place) for each in parts),
            *(_first_has(count, place) for count in (waste - 1, cards, cards - 1)),
        ],
    )


@derived
def reach_is_the_stock_closure(cards: Int, waste: Int, place: Int) -> Fact:
    """The checker reaches all that dealing does, and in one pass nothing under the waste's top."""
    is_reached = has(code.reach(cards, waste), place)
    is_place = And(Between(0, place, cards - 1), cards <= 34, waste >= 0)
    return prove(
        And(
            Implies(And(is_place, dealing_reaches(RULES, cards, waste, place)), is_reached),
            Implies(
                And(is_reached, Not(START.redeals)), Or(place >= waste - 1, place >= cards - 1)
            ),
        ),
        [
            start.has_the_rules(),
            _is_in_reach(cards, waste, place),
            *(_in_step(each, place) for each in (waste, 0)),
        ],
    )


@lemma
def a_full_waste_reaches_least(cards: Int, waste: Int, place: Int) -> Fact:
    """A place that is in reach when the whole talon is in the waste is so from any waste."""
    return prove(
        Implies(has(code.reach(cards, cards), place), has(code.reach(cards, waste), place)),
        [_is_in_reach(cards, each, place) for each in (cards, waste)],
    )


@lemma
def a_shorter_talon_keeps_its_reach(cards: Int, fewer: Int, waste: Int, place: Int) -> Fact:
    """A place in reach stays so if the talon is cut off after it, and the waste cut to fit."""
    shorter = If(waste < fewer, waste, fewer)
    return prove(
        Implies(
            And(has(code.reach(cards, waste), place), place < fewer, fewer <= cards),
            has(code.reach(fewer, shorter), place),
        ),
        [_is_in_reach(cards, waste, place), _is_in_reach(fewer, shorter, place)],
    )
