"""The sizes of sets. After these lemmas no proof looks at how a size is summed."""

import z3

from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import definition, lemma, prove, unfold, whatever_they_are
from cardproof_proofs.logic.terms import Word
from cardproof_proofs.loss.code import code
from cardproof_proofs.loss.sets import ALL, apart, is_single, within
from cardproof_proofs.reading.machine import lowest, one_if_member
from cardproof_proofs.reading.words import EMPTY, size
from cardproof_spec.logic import And, Bool, Implies, Or

# The twins of each pair, and the members of a word that are no cards.
_GROUPS = [(pair, pair + 26) for pair in range(26)] + [(spare,) for spare in range(52, 64)]


def _fewer_in(group: tuple[int, ...], fewer: list[Word], more: list[Word]) -> Bool:
    def count(sets: list[Word]) -> Word:
        return z3.Sum([z3.ZeroExt(2, z3.Extract(at, at, each)) for each in sets for at in group])

    return z3.ULE(count(fewer), count(more))


@definition
def fewer_in_each_pair(one: Word, two: Word, three: Word, first: Word, second: Word) -> Bool:
    """In each pair, the three sets have no more members between them than the other two."""
    return And(*(_fewer_in(group, [one, two, three], [first, second]) for group in _GROUPS))


@derived
def fewer_in_each_pair_is_fewer_in_all(
    one: Word, two: Word, three: Word, first: Word, second: Word
) -> Fact:
    """Sets that have no more members than others in each pair have no more in all."""
    fewer, more = [one, two, three], [first, second]
    premise = fewer_in_each_pair(*fewer, *more)

    def count(group: tuple[int, ...], sets: list[Word]) -> Word:
        return z3.Sum([one_if_member(each, at) for each in sets for at in group])

    groups = [
        prove(Implies(_fewer_in(group, fewer, more), count(group, fewer) <= count(group, more)))
        for group in _GROUPS
    ]
    sizes = [size.equation(each) for each in (*fewer, *more)]
    in_all = And(*(count(group, fewer) <= count(group, more) for group in _GROUPS))
    return prove(
        Implies(premise, sum(map(size, fewer)) <= sum(map(size, more))),
        [
            unfold(Implies(premise, in_all), groups),
            prove(Implies(in_all, sum(map(size, fewer)) <= sum(map(size, more))), sizes),
        ],
    )


@lemma
def nothing_has_no_size() -> Fact:
    """The empty set has size 0."""
    return prove(size(EMPTY) == 0, [size.equation(EMPTY)])


@derived
def sizes_add_up(one: Word, other: Word) -> Fact:
    """The union of two sets that share no member has the sum of their sizes."""
    both = one | other
    ways = (one, other, EMPTY, both, EMPTY), (both, EMPTY, EMPTY, one, other)
    by = [unfold(Implies(apart(one, other), fewer_in_each_pair(*way))) for way in ways]
    by += [fewer_in_each_pair_is_fewer_in_all(*way) for way in ways]
    goal = Implies(apart(one, other), size(both) == size(one) + size(other))
    return prove(goal, [*by, nothing_has_no_size()])


@derived
def a_part_is_no_larger(part: Word, whole: Word) -> Fact:
    """A set has no more members than one that holds it, and no fewer than none."""
    by = [nothing_has_no_size()]
    for less, more in (EMPTY, part), (part, whole):
        way = less, EMPTY, EMPTY, more, EMPTY
        by.append(unfold(Implies(within(less, more), fewer_in_each_pair(*way))))
        by.append(fewer_in_each_pair_is_fewer_in_all(*way))
    return prove(And(size(part) >= 0, Implies(within(part, whole), size(part) <= size(whole))), by)


@derived
def a_single_card_counts_one(card: Word) -> Fact:
    """A set of one has size 1."""
    singles = [z3.BitVecVal(2**member, card.sort()) for member in range(64)]
    each = prove(And(*(size(one) == 1 for one in singles)), map(size.equation, singles))
    cases = prove(Implies(is_single(card), Or(*(card == one for one in singles))))
    return prove(Implies(is_single(card), size(card) == 1), [each, cases])


@lemma
def one_more(cards: Word, card: Word, more: Word) -> Fact:
    """Adding one card that a set lacks adds 1 to its size."""
    premise = And(is_single(card), apart(cards, card), more == cards | card)
    by = [sizes_add_up(cards, card), a_single_card_counts_one(card)]
    return prove(Implies(premise, size(more) == size(cards) + 1), by)


@derived
def children_are_as_many(cards: Word) -> Fact:
    """Moving each card one pair down the cycle keeps a set's size."""
    turned = code.children(cards)
    sources = [card // 26 * 26 + (card + 1) % 26 for card in range(52)] + list(range(52, 64))
    bits = [z3.Extract(at, at, turned) == z3.Extract(s, s, cards) for at, s in enumerate(sources)]
    new, old = ([one_if_member(each, at) for at in range(64)] for each in (turned, cards))
    counts = And(*(new[at] == old[source] for at, source in enumerate(sources)))
    is_cards = within(cards, ALL)
    return prove(
        Implies(is_cards, size(turned) == size(cards)),
        [
            prove(Implies(is_cards, counts), [unfold(Implies(is_cards, And(*bits)))]),
            whatever_they_are([*new, *old], Implies(counts, z3.Sum(new) == z3.Sum(old))),
            size.equation(cards),
            size.equation(turned),
        ],
    )


@lemma
def something_has_a_size(cards: Word) -> Fact:
    """No size is negative, and only the empty set has size 0."""
    least = lowest(cards)
    return prove(
        And(size(cards) >= 0, (cards == 0) == (size(cards) == 0)),
        [
            prove(Implies(cards != 0, And(is_single(least), within(least, cards)))),
            a_single_card_counts_one(least),
            a_part_is_no_larger(least, cards),
            nothing_has_no_size(),
        ],
    )


@lemma
def only_all_cards_count_52(cards: Word) -> Fact:
    """A set of more than 51 cards is the whole pack."""
    others = ALL & ~cards
    return prove(
        Implies(And(within(cards, ALL), size(cards) > 51), cards == ALL),
        [
            prove(size(ALL) == 52, [size.equation(ALL)]),
            sizes_add_up(cards, others),
            something_has_a_size(others),
        ],
    )
