"""What the checker knows of the piles is true of the table."""

from itertools import combinations

from cardproof_proofs.canfield import any_play
from cardproof_proofs.canfield.symbols import AT, LENGTH, SLOT, ZONE, is_in_play
from cardproof_proofs.family.code import code, named
from cardproof_proofs.family.machine import START, Position
from cardproof_proofs.family.tables import (
    NO_ZONE,
    ForEveryCard,
    card_under,
    how_many,
    is_placed,
    is_top,
    piles,
)
from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import lemma, opaque, prove
from cardproof_proofs.logic.terms import Word
from cardproof_proofs.reading.words import has
from cardproof_proofs.theorems.canfield.any_plays import slot_is_valid
from cardproof_proofs.theorems.family.cards import is_row, numbered, whole_row
from cardproof_proofs.theorems.family.records import (
    has_the_cards,
    is_exact,
    keeps_bottoms,
    stands_for,
)
from cardproof_proofs.theorems.family.tactics import of_any_table_with_members, prove_with_members
from cardproof_spec.canfield.cards import height, is_card, rank
from cardproof_spec.canfield.table import TABLEAU
from cardproof_spec.logic import And, Between, Bool, If, Implies, Int, Min, Not, Or


@lemma
def _under(here: Position, time: Int, card: Int) -> Fact:
    """An exact record that stands for a table has the table's placed cards, and `under` gives the
    covered card that each built one really lies on.
    """
    under, row = card_under(time, card), code.row_of_card(card)
    given = And(stands_for(here, time), is_exact(here), is_card(card))
    lies = And(
        code.under(here, card) == under,
        is_card(under),
        ZONE(time, under) == ZONE(time, card),
        Not(is_top(time, under)),
    )
    is_on_a_card = And(has(here.tableau, card), Not(has(here.bottoms, card)))
    return of_any_table_with_members(
        time,
        Implies(
            given,
            And(has(here.tableau, card) == is_placed(time, card), Implies(is_on_a_card, lies)),
        ),
        [
            has_the_cards.at(here, time, card),
            code.under.equation(here, card),
            numbered(card),
            numbered(row),
        ],
    )


@derived
def no_top_is_taken_for_covered(here: Position, time: Int, card: Int) -> Fact:
    """An exact record shows no card on the top of a pile."""
    row = code.below(code.row_of_card(card))
    by = [numbered(card), numbered(code.row_of_card(card)), whole_row(row)]
    by += [_under(here, time, each) for each in cards_of(row)]
    given = And(stands_for(here, time), is_exact(here), is_card(card), is_top(time, card))
    return prove_with_members(
        Implies(given, Not(code.is_covered(here, card))), by, [code.is_covered]
    )


@lemma
def shares_a_pile(here: Position, time: Int, card: Int, upper: Int, steps: Int) -> Fact:
    """If an exact record stands for a table and shows a card at or under a placed one, the two are
    really in the same pile.
    """
    given = And(stands_for(here, time), is_exact(here), is_card(upper), is_placed(time, upper))
    return prove(
        Implies(
            And(given, code.lies_under(here, card, upper, steps)),
            ZONE(time, card) == ZONE(time, upper),
        ),
        [code.lies_under.equation(here, card, upper, steps), _under(here, time, upper)],
        measure=[steps],
        given=[
            # one card further down the pile
            {upper: code.under(here, upper), steps: steps - 1},
        ],
    )


# The counts leave out the zone `skipped`, so as to speak of the moment before it was filled.


def is_counted(time: Int, skipped: Int, card: Int) -> Bool:
    return And(is_placed(time, card), ZONE(time, card) != skipped)


def ends_a_pile(time: Int, skipped: Int, card: Int) -> Bool:
    return And(is_card(card), is_counted(time, skipped, card), is_top(time, card))


def cards_of(row: Int) -> list[Int]:
    return [row, row + 1, row + 2, row + 3]


@opaque
def held(time: Int, skipped: Int, row: Int) -> Int:
    return how_many(is_counted(time, skipped, card) for card in cards_of(row))


@opaque
def built(time: Int, skipped: Int, row: Int) -> Int:
    cards = cards_of(row)
    return how_many(And(is_counted(time, skipped, card), SLOT(time, card) > 0) for card in cards)


@opaque
def started(time: Int, skipped: Int, row: Int, rows: Int) -> Int:
    """The piles whose bottom is in so many rows from this one down."""
    return how_many(
        And(
            skipped != zone,
            LENGTH(time, zone) > 0,
            height(rank(row), rank(AT(time, zone, 0))) < rows,
        )
        for zone in TABLEAU
    )


@lemma
def piles_start_row_by_row(time: Int, skipped: Int, row: Int, rows: Int) -> Fact:
    """At each table, the piles that start in 1 to 13 rows are those of the first row and those of
    the rest, and are no more than all the piles.
    """
    all_of_them, first = started(time, skipped, row, rows), started(time, skipped, row, 1)
    later = started(time, skipped, code.below(row), rows - 1)
    claim = And(
        Between(0, all_of_them, piles(time, skipped)),
        Implies(Between(1, rows, 13), And(all_of_them == first + later, first >= 0, later >= 0)),
    )
    return of_any_table_with_members(time, Implies(is_row(row), claim), [numbered(row)], [started])


@lemma
def row_lies_apart(time: Int, row: Int) -> Fact:
    """At each table, the four cards of a rank are in four different places."""
    apart = (
        Or(ZONE(time, one) != ZONE(time, other), SLOT(time, one) != SLOT(time, other))
        for one, other in combinations(cards_of(row), 2)
    )
    return of_any_table_with_members(time, Implies(is_row(row), And(*apart)), [whole_row(row)])


@lemma
def _has_a_support(time: Int, row: Int, card: Int) -> Fact:
    """At each table, a placed card is its pile's bottom, or lies on a card of the next rank."""
    zone, slot = ZONE(time, card), SLOT(time, card)
    parents = (
        And(ZONE(time, each) == zone, SLOT(time, each) == slot - 1, Not(is_top(time, each)))
        for each in cards_of(code.above(row))
    )
    starts = (
        And(zone == each, LENGTH(time, each) > 0, height(rank(row), rank(AT(time, each, 0))) < 1)
        for each in TABLEAU
    )
    given = And(is_row(row), is_card(card), rank(card) == rank(row), is_placed(time, card))
    supported = Or(And(slot > 0, Or(*parents)), And(slot == 0, Or(*starts)))
    return of_any_table_with_members(
        time, Implies(given, supported), [numbered(row), slot_is_valid(time, zone, slot - 1)]
    )


@derived
def each_card_starts_a_pile_or_has_a_parent(time: Int, skipped: Int, row: Int, top: Int) -> Fact:
    """The cards of a rank start piles, or lie each on its own covered card of the next rank."""
    parents, given = code.above(row), And(is_in_play(time), is_row(row))
    by = [_has_a_support(time, row, card) for card in cards_of(row)]
    by += [whole_row(row), row_lies_apart(time, row)]
    lying = built(time, skipped, row)
    ends = And(ends_a_pile(time, skipped, top), code.row_of_card(top) == parents)
    is_a_parent = prove_with_members(
        Implies(ends, Or(*(top == each for each in cards_of(parents)))), [numbered(top)]
    )
    fit = lying + If(ends, 1, 0) <= held(time, skipped, parents)
    start = held(time, skipped, row) <= lying + started(time, skipped, row, 1)
    return prove(
        Implies(given, And(lying >= 0, fit, start)),
        [
            prove_with_members(
                Implies(given, And(lying >= 0, fit)), [*by, is_a_parent], [built, held]
            ),
            prove_with_members(Implies(given, start), by, [built, held, started]),
        ],
    )


@lemma
def _counts(here: Position, time: Int, row: Int) -> Fact:
    """A record that stands for a table has the true count of each rank's placed cards and, while it
    keeps the bottoms, of its built ones.
    """
    by = [whole_row(row), *(has_the_cards.at(here, time, card) for card in cards_of(row))]
    lying = code.in_row(here.tableau & ~here.bottoms, row) == built(time, NO_ZONE, row)
    claim = And(
        code.in_row(here.tableau, row) == held(time, NO_ZONE, row),
        Implies(keeps_bottoms(here), lying),
    )
    return of_any_table_with_members(
        time, Implies(And(stands_for(here, time), is_row(row)), claim), by, [held, built]
    )


@lemma
def _piles_needed(here: Position, time: Int, row: Int, top: Int) -> Fact:
    """If a record stands for a table, at least as many piles really start at a rank or a lower one
    as the checker says are needed there.

    There is one more if a pile ends just above one of those ranks, where the counts leave no room.
    """
    own = code.row_of_card(top)
    is_spare = And(
        ends_a_pile(time, NO_ZONE, top),
        code.below(own) <= row,
        held(time, NO_ZONE, own) <= held(time, NO_ZONE, code.below(own)),
    )
    needed = code.piles_needed(here.tableau, row) + If(is_spare, 1, 0)
    return prove(
        Implies(
            And(stands_for(here, time), is_row(row)),
            needed <= started(time, NO_ZONE, row, rank(row)),
        ),
        [
            *(code.piles_needed.equation(here.tableau, each) for each in (row, row - 4)),
            *(_counts(here, time, each) for each in (row, code.above(row))),
            *map(numbered, (row, top, own)),
            each_card_starts_a_pile_or_has_a_parent(time, NO_ZONE, row, top),
            piles_start_row_by_row(time, NO_ZONE, row, rank(row)),
        ],
        measure=[row],
        given=[{row: code.below(row)}],  # the piles that start at the lower ranks
    )


@lemma
def piles_are_few_or_full(here: Position, time: Int) -> Fact:
    """There is never a pile too many, and no space while a counted record keeps its bottoms."""
    is_filling = And(stands_for(here, time), Not(is_exact(here)), keeps_bottoms(here))
    return of_any_table_with_members(
        time,
        And(piles(time) <= START.most_piles, Implies(is_filling, piles(time) == START.most_piles)),
    )


@derived
def counting_finds_every_top_and_space(here: Position, time: Int, row: Int, top: Int) -> Fact:
    """A counted record has room in each rank that ends a pile, and in all if there is a space."""
    lower = code.below(row)
    is_free = Or(
        And(ends_a_pile(time, NO_ZONE, top), code.row_of_card(top) == row),
        piles(time) < START.most_piles,
    )
    given = And(stands_for(here, time), Not(is_exact(here)), is_row(row), is_free)
    return prove(
        Implies(given, code.has_room(here, row)),
        [
            piles_are_few_or_full(here, time),
            code.has_room.equation(here, row),
            code.keeps_bottoms.equation(here.kind, here.reserve),
            any_play.numbering(13, 0),
            *map(numbered, (row, lower)),
            *(_counts(here, time, each) for each in (row, lower)),
            each_card_starts_a_pile_or_has_a_parent(time, NO_ZONE, lower, top),
            _piles_needed(here, time, 48, top),
            piles_start_row_by_row(time, NO_ZONE, 48, 13),
        ],
    )


@ForEveryCard
def bounds(barred: Word, needed: Word, time: Int, skipped: Int, card: Int) -> Bool:
    is_there = is_counted(time, skipped, card)
    return And(Implies(has(barred, card), Not(is_there)), Implies(has(needed, card), is_there))


@lemma
def _bounded(barred: Word, needed: Word, time: Int, skipped: Int, row: Int) -> Fact:
    """If a tableau has the needed cards and no barred one, then of each rank it has at least as
    many cards as are needed, and at most as many as are not barred.
    """
    by = [whole_row(row), *(bounds.at(barred, needed, time, skipped, c) for c in cards_of(row))]
    within = Between(
        code.in_row(needed, row), held(time, skipped, row), 4 - code.in_row(barred, row)
    )
    return prove_with_members(
        Implies(And(bounds(barred, needed, time, skipped), is_row(row)), within), by, [held]
    )


def _names_a_top(time: Int, skipped: Int, top_row: Int, top: Int) -> Bool:
    ends = And(ends_a_pile(time, skipped, top), code.row_of_card(top) == top_row)
    return Or(top_row == named("NO_ROW"), ends)


@lemma
def _no_more_piles_start(
    barred: Word,
    needed: Word,
    top_row: Int,
    row: Int,
    coming: Int,
    rows: Int,
    leaving: Int,
    last: Int,
    time: Int,
    skipped: Int,
    top: Int,
    spare: Int,
) -> Fact:
    """For a tableau within the bounds, the checker counts at most `spare` more piles starting in
    some rows than really do, if it has at most `spare` too few `coming` and no more `leaving` than
    really leave.

    `spare` real piles have started in earlier rows, beyond those that the checker counted. Unless
    `top_row` is `NO_ROW`, a pile must really end in that row.
    """
    meaning = code.started.equation(barred, needed, top_row, row, coming, rows, leaving)
    ends = If(row == top_row, 1, 0)
    least = If(And(row == top_row, code.in_row(needed, row) < 1), 1, code.in_row(needed, row))
    kept = Min(coming, 4 - code.in_row(barred, row))
    new = If(least > kept, least - kept, 0)
    given = And(
        is_in_play(time),
        bounds(barred, needed, time, skipped),
        _names_a_top(time, skipped, top_row, top),
        is_row(row),
        is_row(last),
        Between(0, rows, 13),
        height(rank(row), rank(last)) == If(rows == 13, 0, rows),
        leaving <= built(time, skipped, last),
        spare >= 0,
        built(time, skipped, row) <= coming + spare,
    )
    counted = code.started(barred, needed, top_row, row, coming, rows, leaving)
    return prove(
        Implies(given, counted <= spare + started(time, skipped, row, rows)),
        [
            meaning,
            *map(numbered, (row, code.below(row))),
            *(
                each_card_starts_a_pile_or_has_a_parent(time, skipped, each, top)
                for each in (row, code.below(row))
            ),
            _bounded(barred, needed, time, skipped, row),
            piles_start_row_by_row(time, skipped, row, rows),
        ],
        measure=[rows],
        given=[
            # the rows below, with the piles that go on from this one and those now to spare
            {
                row: code.below(row),
                coming: kept + new - ends,
                rows: rows - 1,
                spare: spare + started(time, skipped, row, 1) - new,
            },
        ],
    )


@lemma
def _narrowest_is_a_row(barred: Word, top_row: Int, row: Int) -> Fact:
    """Searching from a row, `narrowest` gives a row."""
    return prove(
        Implies(is_row(row), is_row(code.narrowest(barred, top_row, row))),
        [code.narrowest.equation(barred, top_row, row), numbered(row), any_play.numbering(1, 0)],
        measure=[row],
        given=[{row: code.below(row)}],  # the rest of the search, from the row below
    )


@lemma
def _each_round_is_tried(
    barred: Word, needed: Word, top_row: Int, row: Int, most: Int, coming: Int
) -> Fact:
    """`fewest_round` is at most the count for any number of piles coming round, up to `most`."""
    tried = code.started(barred, needed, top_row, row, coming, 13, coming)
    return prove(
        Implies(
            Between(0, coming, most), code.fewest_round(barred, needed, top_row, row, most) <= tried
        ),
        [code.fewest_round.equation(barred, needed, top_row, row, most)],
        measure=[most],
        given=[{most: most - 1}],  # the rest of the loop, with one pile fewer
    )


@derived
def no_tableau_has_fewer_piles(
    barred: Word, needed: Word, top_row: Int, time: Int, skipped: Int, top: Int
) -> Fact:
    """A tableau with the needed cards and no barred one has at least the checker's fewest piles."""
    row = code.narrowest(barred, top_row, 48)
    most, real = code.most_built(barred, top_row, row), built(time, skipped, row)
    rounds = [(most, 13, 0), (real, 13, real)]
    given = And(
        is_in_play(time),
        bounds(barred, needed, time, skipped),
        _names_a_top(time, skipped, top_row, top),
    )
    fewer = prove_with_members(
        Implies(is_in_play(time), built(time, skipped, row) <= held(time, skipped, row)),
        [],
        [built, held],
    )
    return prove(
        Implies(given, code.fewest_piles(barred, needed, top_row) <= piles(time, skipped)),
        [
            fewer,
            code.fewest_piles.equation(barred, needed, top_row),
            code.most_built.equation(barred, top_row, row),
            any_play.numbering(13, 0),
            numbered(row),
            _narrowest_is_a_row(barred, top_row, 48),
            each_card_starts_a_pile_or_has_a_parent(time, skipped, row, top),
            *(_bounded(barred, needed, time, skipped, each) for each in (row, code.above(row))),
            _each_round_is_tried(barred, needed, top_row, row, most, real),
            *(
                _no_more_piles_start(
                    barred, needed, top_row, row, *each, row, time, skipped, top, 0
                )
                for each in rounds
            ),
            piles_start_row_by_row(time, skipped, row, 13),
        ],
    )
