"""The talon: the kernel's `in_reach`, the `reach` rule, and dealing only its first cards."""

from collections.abc import Iterator

from cardproof_proofs.canfield.unknowns import RULES
from cardproof_proofs.logic.claims import Claim, false_claim, theorem
from cardproof_proofs.symbolic import SymBool, SymInt, on_every_path, term_of
from cardproof_proofs.theorems.solver.models.source import games
from cardproof_spec.canfield.dealing import stock_size
from cardproof_spec.canfield.rules import is_supported
from cardproof_spec.canfield.shortcuts import dealing_reaches
from cardproof_spec.logic import And, Between, Bool, Iff, Implies, Int, Min, Not, Or

_REDEALS = Not(RULES.single_pass)


@theorem
def in_reach_is_the_stock_closure(size: Int, waste: Int, slot: Int) -> Claim:
    """The kernel's `in_reach` holds of exactly the cards that dealing can bring to the top."""
    given = _talon(size, waste, slot)
    numbers = [SymInt(number) for number in (slot, size, waste, RULES.draw)]
    return Claim(
        given=given,
        then=on_every_path(
            lambda: games.in_reach(*numbers, SymBool(_REDEALS)),
            lambda answer: Iff(term_of(answer), dealing_reaches(RULES, size, waste, slot)),
            given=given,
        ),
    )


@theorem
def a_smaller_waste_in_step_reaches_more(size: Int, waste: Int, slot: Int, other: Int) -> Claim:
    """A waste that is smaller by whole deals has every card of the larger one in reach."""
    return _covers(size, waste, slot, other, [other <= waste, _is_whole_deals(waste - other)])


@false_claim
def any_smaller_waste_reaches_more(size: Int, waste: Int, slot: Int, other: Int) -> Claim:
    """A smaller waste has every card of a larger one in reach."""
    return _covers(size, waste, slot, other, [other <= waste])


@theorem
def a_redeal_covers_a_waste_in_step(size: Int, waste: Int, slot: Int, other: Int) -> Claim:
    """With redeals, a waste of whole deals or of the whole talon reaches no more than any other."""
    return _covers(size, waste, slot, other, [_REDEALS, Or(_is_whole_deals(waste), waste == size)])


@false_claim
def one_pass_covers_a_waste_in_step(size: Int, waste: Int, slot: Int, other: Int) -> Claim:
    """In a single pass too, a waste of whole deals reaches no more than a smaller one."""
    return _covers(size, waste, slot, other, [other <= waste, _is_whole_deals(waste)])


@theorem
def the_dealt_cards_stay_in_reach(
    size: Int, waste: Int, slot: Int, dealt: Int, relaxed: Int
) -> Iterator[Claim]:
    """If only a talon's first cards are dealt, those that are really in reach are always in reach.

    The relaxed waste follows the real one: they are equal, or the real one holds every dealt card.
    """

    def follows(dealt: Int, relaxed: Int, waste: Int) -> Bool:
        return And(Between(0, relaxed, dealt), Or(relaxed == waste, waste >= dealt))

    given = [*_talon(size, waste, slot), Between(0, dealt, size)]
    yield Claim(case="at first", given=given, then=follows(dealt, Min(waste, dealt), waste))
    given += [follows(dealt, relaxed, waste), dealing_reaches(RULES, size, waste, slot)]
    yield Claim(
        case="a dealt card is played",
        given=[*given, slot < dealt],
        then=And(dealing_reaches(RULES, dealt, relaxed, slot), follows(dealt - 1, slot, slot)),
    )
    yield Claim(
        case="a free card is played",
        given=[*given, slot >= dealt],
        then=follows(dealt, relaxed, slot),
    )


@false_claim
def the_first_cards_can_be_the_free_ones(size: Int, slot: Int, free: Int) -> Claim:
    """If only a talon's last cards are dealt, those that are really in reach are in reach."""
    return Claim(
        given=[*_talon(size, 0, slot), Between(0, free, slot)],
        then=Implies(
            dealing_reaches(RULES, size, 0, slot),
            dealing_reaches(RULES, size - free, 0, slot - free),
        ),
    )


def _talon(size: Int, waste: Int, slot: Int) -> list[Bool]:
    return [
        is_supported(RULES),
        size <= stock_size(RULES),
        Between(0, waste, size),
        Between(0, slot, size - 1),
    ]


def _is_whole_deals(cards: Int) -> Bool:
    return Or(RULES.draw == 1, cards % 3 == 0)


def _covers(size: Int, waste: Int, slot: Int, other: Int, given: list[Bool]) -> Claim:
    return Claim(
        given=[
            *_talon(size, waste, slot),
            Between(0, other, size),
            *given,
            dealing_reaches(RULES, size, waste, slot),
        ],
        then=dealing_reaches(RULES, size, other, slot),
    )
