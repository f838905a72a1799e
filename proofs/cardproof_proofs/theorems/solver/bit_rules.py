"""The kernel's own functions on sets of cards, run on unknown words, against the spec's rules."""

from collections.abc import Iterator
from dataclasses import replace

from cardproof_proofs.canfield.unknowns import RULES, TABLE
from cardproof_proofs.logic.claims import Claim, false_claim, theorem
from cardproof_proofs.theorems.solver.models.numbering import (
    BUILDABLE,
    CARDS,
    Numbering,
    numberings,
    twin_of,
)
from cardproof_proofs.theorems.solver.models.source import games
from cardproof_proofs.theorems.solver.models.words import Word
from cardproof_spec.canfield.cards import SUIT_SIZE, height, rank, rank_above, suit
from cardproof_spec.canfield.moves import Law, ToFoundation
from cardproof_spec.canfield.rules import stacks
from cardproof_spec.canfield.shortcuts import nothing_needs
from cardproof_spec.canfield.table import FOUNDATIONS, Table, foundation_of
from cardproof_spec.logic import And, Between, Bool, If, Iff, Implies, Int, Not, Or

_SOME = Word.unknown("cards", len(CARDS))
_ANY_HEIGHTS = [Between(0, TABLE.length(zone), SUIT_SIZE) for zone in FOUNDATIONS]


@theorem
def the_numbering_pairs_the_twins() -> Iterator[Claim]:
    """From any base each card has a bit of its own, and a pair is two of one rank and colour."""
    return map(_twins, numberings())


def _twins(named: Numbering) -> Claim:
    twins = named.cards_where(lambda card: named.holds(_SOME, twin_of(card)))
    return Claim(
        case=named.case,
        then={
            "a bit each": sorted(named.numbers.values()) == list(CARDS),
            "ALL": named.cards_where(lambda card: True) == games.ALL,
            "BASES": _at_height(named, 0) == games.BASES,
            "HIGHEST": _at_height(named, SUIT_SIZE - 1) == games.HIGHEST,
            "twins": games.twins(_SOME) == twins,
            "pairs_of": games.pairs_of(_SOME) == (_SOME | twins) & games.PAIRS,
            "both_twins": games.both_twins(games.pairs_of(_SOME)) == _SOME | twins,
        },
    )


@theorem
def parents_and_children_are_stacking() -> Iterator[Claim]:
    """`parents` gives the cards on which a set can be built, `children` those built on it."""
    return (_stacking(named, BUILDABLE) for named in numberings())


@false_claim
def stacking_stops_at_the_base() -> Iterator[Claim]:
    """The kernel need never build on a base card."""
    return (_stacking(named, games.ALL & ~games.BASES) for named in numberings())


def _stacking(named: Numbering, buildable: Word | int) -> Claim:
    def fits(card: int, under: int, member: int) -> Bool:
        stacked = stacks(RULES, named.base, card, under)
        return stacked is not False and And(stacked, named.holds(_SOME, member))

    def with_twins(cards: Word) -> Word:
        twins: Word = games.twins(cards)
        return cards | twins

    takers = named.cards_where(lambda under: Or(*(fits(card, under, card) for card in CARDS)))
    fitting = named.cards_where(lambda card: Or(*(fits(card, under, under) for under in CARDS)))
    return Claim(
        case=named.case,
        then={
            "parents": with_twins(games.parents(_SOME)) & buildable == takers,
            "children": with_twins(games.children(_SOME & buildable)) == fitting,
            "both keep the twin number": And(
                games.parents(_SOME & games.PAIRS).lies_in(games.PAIRS),
                games.children(games.parents(_SOME)) == _SOME,
            ),
        },
    )


@theorem
def next_up_is_building_up() -> Iterator[Claim]:
    """`successors` goes up in suit, and `next_up` gives the cards that the foundations take."""
    return map(_building_up, numberings())


def _building_up(named: Numbering) -> Claim:
    table = replace(TABLE, base=named.base)
    before = {(rank_above(rank(card)), suit(card)): card for card in CARDS}
    following = named.cards_where(lambda card: named.holds(_SOME, before[rank(card), suit(card)]))
    return Claim(
        case=named.case,
        given=_ANY_HEIGHTS,
        then={
            "successors": games.successors(_SOME) == following,
            "next_up": games.next_up(_founded(named, table))
            == named.cards_where(lambda card: _builds_up(table, card)),
        },
    )


@theorem
def safe_cards_is_the_proved_safe_move() -> Iterator[Claim]:
    """`safe_cards` gives the cards that the foundations take and that nothing needs."""
    return map(_safety, numberings())


def _safety(named: Numbering) -> Claim:
    table = replace(TABLE, base=named.base)
    safe = named.cards_where(
        lambda card: And(_builds_up(table, card), nothing_needs(RULES, table, card))
    )
    return Claim(
        case=named.case,
        given=_ANY_HEIGHTS,
        then=games.safe_cards(_founded(named, table), BUILDABLE) == safe,
    )


@theorem
def unneeded_cards_have_no_child_left() -> Iterator[Claim]:
    """`unneeded` gives the cards whose children are all in a set, and bases that take none."""
    return map(_unneeded, numberings())


def _unneeded(named: Numbering) -> Claim:
    def is_unneeded(under: int) -> Bool:
        if rank(under) == named.base:  # its children go up last, so the set is not asked
            return Not(RULES.build_on_base)
        fits = {card: stacks(RULES, named.base, card, under) for card in CARDS}
        return And(*(Implies(fit, named.holds(_SOME, card)) for card, fit in fits.items()))

    return Claim(
        case=named.case, then=games.unneeded(_SOME, BUILDABLE) == named.cards_where(is_unneeded)
    )


@theorem
def higher_in_suit_is_going_up_later() -> Iterator[Claim]:
    """`higher_in_suit` gives the cards that lie above some card of a set on their foundation."""
    return map(_higher, numberings())


def _higher(named: Numbering) -> Claim:
    steps = {card: height(rank(card), named.base) for card in CARDS}

    def follows_one(card: int) -> Bool:
        lower = (each for each in CARDS if suit(each) == suit(card) and steps[each] < steps[card])
        return Or(*(named.holds(_SOME, each) for each in lower))

    return Claim(
        case=named.case, then=games.higher_in_suit(_SOME) == named.cards_where(follows_one)
    )


@theorem
def tallies_count_cards_and_missing_parents() -> Iterator[Claim]:
    """`tally` counts a pair's cards, and `pile_starts` how far they outnumber their parents."""
    return map(_tallies, numberings())


def _tallies(named: Numbering) -> Claim:
    tally, starts = games.tally(_SOME), games.pile_starts(_SOME, BUILDABLE)
    tallies_agree, starts_agree = [tally.lies_in(games.ALL)], [starts.lies_in(games.ALL)]
    for card, pair in named.numbers.items():
        if pair >= 26:
            continue
        own = _how_many([named.holds(_SOME, twin) for twin in (card, twin_of(card))])
        fits = {under: stacks(RULES, named.base, card, under) for under in CARDS}
        parents = _how_many(
            [And(fit, named.holds(_SOME, under)) for under, fit in fits.items() if fit is not False]
        )
        tallies_agree += [Iff(tally.has(pair), own >= 1), Iff(tally.has(pair + 26), own == 2)]
        starts_agree.append(
            _how_many([starts.has(pair), starts.has(pair + 26)])
            == If(own > parents, own - parents, 0)
        )
    return Claim(
        case=named.case, then={"tally": And(*tallies_agree), "pile_starts": And(*starts_agree)}
    )


def _how_many(facts: list[Bool]) -> Int:
    return sum(If(fact, 1, 0) for fact in facts)


def _at_height(named: Numbering, steps: int) -> Word:
    return named.cards_where(lambda card: height(rank(card), named.base) == steps)


def _founded(named: Numbering, table: Table) -> Word:
    return named.cards_where(
        lambda card: height(rank(card), named.base) < table.length(foundation_of(suit(card)))
    )


def _builds_up(table: Table, card: int) -> Bool:
    return ToFoundation(card).requires(RULES, table)[Law.BUILDS_UP]
