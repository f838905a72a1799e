"""Whole plays of the spec."""

from collections.abc import Iterable

from cardproof_proofs.canfield import play
from cardproof_proofs.canfield.play import AT, KIND, KINDS, ZONE, has_move, is_in_play, table
from cardproof_proofs.canfield.unknowns import RULES
from cardproof_proofs.claims import derived
from cardproof_proofs.kernel import Fact, substituted
from cardproof_proofs.tactics import definition, lemma, prove, unfold
from cardproof_spec.canfield import invariant
from cardproof_spec.logic import And, Bool, Implies, Int, Or


@definition
def _sizes_hold(time: Int) -> Bool:
    return invariant.sizes_are_valid(RULES, table(time))


@definition
def _card_holds(time: Int, card: Int) -> Bool:
    return invariant.card_is_somewhere(table(time), card)


@definition
def _slot_holds(time: Int, zone: Int, slot: Int) -> Bool:
    return invariant.slot_is_valid(RULES, table(time), zone, slot)


def _holds(time: Int, card: Int, zone: Int, slot: Int) -> Bool:
    return And(_sizes_hold(time), _card_holds(time, card), _slot_holds(time, zone, slot))


@derived
def every_table_of_a_play_is_valid(time: Int, card: Int, zone: Int, slot: Int) -> Fact:
    """From a valid table, every table that legal moves reach is valid."""
    return always_valid(play.starts_valid(card, zone, slot), time, card, zone, slot)


def always_valid(at_the_start: Fact, time: Int, card: Int, zone: Int, slot: Int) -> Fact:
    """The induction, from a fact that the first table is valid at this card and slot."""
    after = table(time + 1)
    parts = (
        *play.validity(after, card, zone, slot)[:2],
        invariant.slot_holds_its_own_card(after, zone, slot),
        invariant.slot_continues_a_run(RULES, after, zone, slot),
        invariant.slot_continues_a_foundation(after, zone, slot),
    )
    steps, earlier = [], []
    for kind in KINDS:
        cases, needed = [], []
        for part in parts:
            by = play.with_step(time, kind, part)
            cards = [each for (each,) in play.uses_at(time, ZONE, *by)]
            somewhere = [_card_holds.equation(time, each) for each in cards]
            slots = play.uses_at(time, AT, *by, *somewhere)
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
        [at_first, play.has_a_kind(time - 1), *(step.at(back) for step in steps)],
        measure=[time],
        given=[
            back | {name: substituted(value, back) for name, value in values.items()}
            for values in earlier
        ],
    )
    return unfold(
        Implies(is_in_play(time), And(*play.validity(table(time), card, zone, slot))), [always]
    )


def _part(index: int, time: Int, card: Int = 0, zone: Int = 0, slot: Int = 0) -> Fact:
    part = play.validity(table(time), card, zone, slot)[index]
    valid = every_table_of_a_play_is_valid(time, card, zone, slot)
    return prove(Implies(is_in_play(time), part), [valid])


@lemma
def sizes_are_valid(time: Int) -> Fact:
    return _part(0, time)


@lemma
def card_is_somewhere(time: Int, card: Int) -> Fact:
    return _part(1, time, card=card)


@lemma
def slot_is_valid(time: Int, zone: Int, slot: Int) -> Fact:
    return _part(2, time, zone=zone, slot=slot)


def with_validity(time: Int, goal: Bool, by: Iterable[Fact] = ()) -> list[Fact]:
    """`by`, and the invariant at each card and slot that is mentioned at that time."""
    facts = [*by, play.setting(), sizes_are_valid(time)]
    facts += [card_is_somewhere(time, *rest) for rest in play.uses_at(time, ZONE, goal, *facts)]
    return facts + [slot_is_valid(time, *rest) for rest in play.uses_at(time, AT, goal, *facts)]


def of_any_table(time: Int, claim: Bool, by: Iterable[Fact] = ()) -> Fact:
    """Prove a claim about the table at any time, from its validity and that of the first."""
    goal = Implies(is_in_play(time), claim)
    return prove(goal, with_validity(0, goal, with_validity(time, goal, by)))


def of_any_move(time: Int, claim: Bool, by: Iterable[Fact] = (), kinds: range = KINDS) -> Fact:
    """Prove a claim about the tables at `time` and `time + 1`, for a move of these kinds."""
    cites, cases = list(by), []
    for kind in kinds:
        goal = Implies(And(has_move(time), KIND(time) == kind), claim)
        cases.append(
            prove(goal, with_validity(time, goal, play.with_step(time, kind, goal, cites)))
        )
    is_one = True if kinds == KINDS else Or(*(KIND(time) == kind for kind in kinds))
    return play.by_kind(time, Implies(is_one, claim), cases)
