"""Each table of a play is a position of the layout game, and each move is one of that game's."""

from collections.abc import Callable
from functools import partial

from cardproof_proofs.canfield.any_play import has_a_kind
from cardproof_proofs.canfield.symbols import (
    CARD,
    KIND,
    KINDS,
    MOVES_PLAYED,
    TARGET,
    TO_TABLEAU,
    ZONE,
    has_move,
    is_in_play,
)
from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import equations, in_each_case, lemma, prove, together, unfold
from cardproof_proofs.loss.card_sets import (
    across,
    bottoms,
    goes_up,
    in_tableau,
    mover,
    moves_a_card,
    only,
    uncovered,
    with_the_mover,
)
from cardproof_proofs.loss.code import code
from cardproof_proofs.loss.following import EAGER, card_at, rises_at, talon_at
from cardproof_proofs.loss.layout_game import (
    Move,
    after,
    after_with_top,
    allows,
    builds,
    follows_exactly,
    has_a_space,
    is_in_its_pile,
    is_laid_out,
    lie_apart,
    real,
    target,
    target_at,
)
from cardproof_proofs.loss.machine import START
from cardproof_proofs.loss.named_cards import PLACES, card_under, named
from cardproof_proofs.loss.play import table
from cardproof_proofs.loss.sets import is_single, meets, when, within
from cardproof_proofs.theorems.loss.layout import loads
from cardproof_proofs.theorems.loss.layout.loosening import what_following_exactly_needs
from cardproof_proofs.theorems.loss.tables import moves, start, tables
from cardproof_proofs.theorems.loss.tables.names import (
    ANY_CARD,
    by_members,
    contains,
    each_card_has_one_name,
    each_name_is_its_card,
    is_place,
    name_is,
)
from cardproof_proofs.theorems.loss.tables.validity import of_any_move, of_any_table
from cardproof_spec.canfield.cards import SPADES, is_card, suit
from cardproof_spec.canfield.money import foundation_cards
from cardproof_spec.canfield.table import RESERVE
from cardproof_spec.logic import And, Bool, Either, Implies, Int, Not, Or

_PLACING = KINDS[TO_TABLEAU:]


def _is_built(time: Int, card: Int) -> Bool:
    return And(in_tableau.has(time, card), Not(bottoms.has(time, card)))


def _of_a_parent(its_suit: Int, steps: Int, is_across: Bool, claim: Callable[[Int], Bool]) -> Bool:
    """A claim about the parent with the card's own twin number, or about the other."""
    first, second = (claim(named(*place)) for place in tables.parents_of(its_suit, steps))
    return Either((its_suit >= SPADES) != is_across, second, first)


@lemma
def _lies_on_a_parent(time: Int, its_suit: Int, steps: Int) -> Fact:
    """At each table, a built card lies on and covers the parent that `across` says it does, and no
    other card lies across.
    """
    card = named(its_suit, steps)
    under = card_under(table(time), card)

    def bears_it(parent: Int) -> Bool:
        return And(
            only.has(under, parent),
            in_tableau.has(time, parent),
            Not(uncovered.has(time, parent)),
            with_the_mover.has(time, parent) == with_the_mover.has(time, card),
        )

    lies = And(
        tables.has_a_parent(steps), _of_a_parent(its_suit, steps, across.has(time, card), bears_it)
    )
    claim = Implies(
        is_place(its_suit, steps), Either(_is_built(time, card), lies, Not(across.has(time, card)))
    )
    by = [name_is(its_suit, steps), start.has_the_rules(), *equations(claim)]
    by += [each_name_is_its_card(*place, under) for place in tables.parents_of(its_suit, steps)]
    return of_any_table(time, claim, by)


@lemma
def _covers_its_parents(time: Int) -> Fact:
    """At each table, only built cards lie across, and each card that the layout takes for covered
    is a covered tableau card that may be built on.
    """
    layout = real(time)
    covered = layout.tableau & ~uncovered(time) & code.buildable()
    claim = And(within(layout.across, layout.built), within(layout.covered, covered))
    return by_members(
        Implies(is_in_play(time), claim), [_lies_on_a_parent(time, *place) for place in PLACES]
    )


@lemma
def _twins_lie_alike(time: Int, its_suit: Int, steps: Int) -> Fact:
    """At each table, two built twins both lie across, or neither does."""
    places = (its_suit, steps), (its_suit + 2, steps)
    pair, parents = [named(*place) for place in places], tables.parents_of(its_suit, steps)
    under = [card_under(table(time), card) for card in pair]
    given = And(is_place(its_suit, steps), its_suit <= 1, *(_is_built(time, card) for card in pair))
    elsewhere = Implies(given, under[0] != under[1])
    return prove(
        Implies(
            And(is_in_play(time), given), across.has(time, pair[0]) == across.has(time, pair[1])
        ),
        [
            of_any_table(time, elsewhere, [*(name_is(*p) for p in places), *equations(elsewhere)]),
            *(_lies_on_a_parent(time, *place) for place in places),
            *(only.has.equation(card, named(*place)) for card in under for place in parents),
        ],
    )


@derived
def a_card_carries_only_its_own_pile(time: Int, top: Int) -> Fact:
    """What the checker finds on the card that moves is in that card's pile."""
    card, layout, pile = CARD(time), real(time), with_the_mover(time)
    load = code.with_load(layout.built, layout.across, only(card))
    is_whole = within(code.over(layout.built, layout.across, pile), pile)
    given = And(is_in_play(time), is_card(card), is_card(top), meets(only(top), load))
    return prove(
        Implies(given, ZONE(time, card) == ZONE(time, top)),
        [
            by_members(
                Implies(is_in_play(time), is_whole),
                [_lies_on_a_parent(time, *place) for place in PLACES],
            ),
            loads.a_load_has_no_card_to_spare(layout.built, layout.across, only(card), pile),
            each_card_has_one_name(card),
            *(contains(with_the_mover, time, each) for each in (card, top)),
            *(with_the_mover.has.equation(time, each) for each in (card, top)),
        ],
    )


def _goes_across(time: Int) -> Bool:
    return (suit(CARD(time)) >= SPADES) != (suit(table(time).top(TARGET(time))) >= SPADES)


@lemma
def _goes_on_a_parent(time: Int, its_suit: Int, steps: Int) -> Fact:
    """When the play builds a card on a pile, the pile's top is uncovered, may be built on, and is
    the parent that `_goes_across` says it is.
    """
    top = table(time).top(TARGET(time))
    is_it = And(
        is_place(its_suit, steps), only.has(CARD(time), named(its_suit, steps)), builds(time)
    )
    takes_it = _of_a_parent(
        its_suit,
        steps,
        _goes_across(time),
        lambda parent: And(only.has(top, parent), uncovered.has(time, parent)),
    )
    claim = Implies(is_it, And(tables.has_a_parent(steps), takes_it))
    by = [name_is(its_suit, steps), start.has_the_rules(), *equations(claim)]
    by += [each_name_is_its_card(*place, top) for place in tables.parents_of(its_suit, steps)]
    return of_any_move(time, claim, by, _PLACING)


@lemma
def _is_built_on_a_top(time: Int) -> Fact:
    """When the play builds a card on a pile, the checker's bit rules show the pile's top as an
    uncovered parent that may be built on, and is not in the card's load.
    """
    card, top, layout = CARD(time), table(time).top(TARGET(time)), real(time)
    parent = when(
        _goes_across(time), code.twins(code.parents(only(card))), code.parents(only(card))
    )
    given = And(has_move(time), builds(time))
    is_top = within(parent, only(top) & uncovered(time) & code.buildable())
    elsewhere = And(is_card(top), ZONE(time, top) != ZONE(time, card))
    is_one = And(is_single(parent), (parent == code.parents(only(card))) == Not(_goes_across(time)))
    move = Move(only(card), False, only(top))
    return prove(
        Implies(given, And(is_top, is_one, only(top) == parent, Not(is_in_its_pile(layout, move)))),
        [
            by_members(
                Implies(given, is_top), [_goes_on_a_parent(time, *place) for place in PLACES]
            ),
            unfold(Implies(is_single(only(card)), is_one)),
            of_any_move(time, Implies(builds(time), elsewhere), kinds=_PLACING),
            moves.moves_one_card(time),
            each_card_has_one_name(top),
            a_card_carries_only_its_own_pile(time, top),
        ],
    )


@lemma
def _obeys_the_rules_on_groups(time: Int) -> Fact:
    """The play places a built card only if `groups` lets it move, and starts a pile only in a
    space, with a card that may go there.
    """
    card, layout = CARD(time), real(time)

    def obeys(is_part: Bool, is_bottom: Bool, is_top: Bool) -> Bool:
        to_a_space = And(
            tables.piles(time) < 4, Not(is_bottom), Or(START.tableau_to_space, Not(is_part))
        )
        may_move = Or(START.moves_runs, And(START.moves_tops, is_top))
        return And(Implies(is_part, may_move), Or(builds(time), to_a_space))

    claim = obeys(_is_built(time, card), bottoms.has(time, card), uncovered.has(time, card))
    words = obeys(
        *(meets(only(card), each) for each in (layout.built, layout.bottoms, uncovered(time)))
    )
    return prove(
        Implies(And(has_move(time), KIND(time) == TO_TABLEAU), words),
        [
            of_any_move(time, claim, [start.has_the_rules(), *equations(claim)], _PLACING),
            moves.moves_one_card(time),
            *(contains(each, time, card) for each in (in_tableau, bottoms, uncovered)),
        ],
    )


@lemma
def _changes_the_layout(time: Int) -> Fact:
    """A move changes the bottoms, and the cards that lie across, only by the card that moves and
    the reserve card that fills its space.
    """
    card, top = ANY_CARD, table(time).top(RESERVE)
    fills = And(moves_a_card(time), tables.keeps_bottoms(time), bottoms.has(time, CARD(time)))
    starts, crosses = (
        And(KIND(time) == TO_TABLEAU, Not(builds(time))),
        And(builds(time), _goes_across(time)),
    )
    moved, is_moved = mover(time), And(moves_a_card(time), only.has(CARD(time), card))
    changes = (
        (
            bottoms(time + 1)
            == when(starts, bottoms(time) | moved, bottoms(time) & ~moved) | when(fills, only(top)),
            bottoms.has(time + 1, card)
            == Or(
                Either(is_moved, starts, bottoms.has(time, card)), And(fills, only.has(top, card))
            ),
        ),
        (
            across(time + 1) == when(crosses, across(time) | moved, across(time) & ~moved),
            across.has(time + 1, card) == Either(is_moved, crosses, across.has(time, card)),
        ),
    )
    return together(*(moves.of_each_card(time, *each) for each in changes))


@lemma
def _is_laid_out(time: Int) -> Fact:
    """Each table of the play is a well-formed layout of at most four piles."""
    layout = real(time)
    return prove(
        Implies(is_in_play(time), is_laid_out(layout)),
        [
            is_laid_out.equation(layout),
            has_a_space.equation(layout.bottoms),
            _covers_its_parents(time),
            by_members(
                Implies(is_in_play(time), lie_apart(layout)),
                [_twins_lie_alike(time, *place) for place in PLACES[:26]],
            ),
            tables.a_table_is_in_order(time),
            tables.fits_in_four_piles(time),
            tables.each_pile_has_one_bottom(time),
        ],
    )


@derived
def each_move_is_a_move_of_the_layout_game(time: Int) -> Fact:
    """The layout game allows each move of a play, and it leads to the next table's position."""
    layout, move = real(time), Move(mover(time), goes_up(time), target(time))
    known = [
        has_a_kind(time),
        tables.a_table_is_in_order(time),
        moves.moves_one_card(time),
        _covers_its_parents(time),
        _is_built_on_a_top(time),
        _obeys_the_rules_on_groups(time),
    ]
    allowed = [
        allows.equation(layout, move),
        moves.fits_where_it_goes(time),
        has_a_space.equation(layout.bottoms),
        tables.each_pile_has_one_bottom(time),
    ]
    changed = [
        *after_with_top.equations(layout, move, layout.cards.top),
        moves.changes_two_cards(time),
        _changes_the_layout(time),
        _covers_its_parents(time + 1),
        start.has_the_rules(),
    ]
    kinds = [moves_a_card(time), goes_up(time), builds(time)]
    return together(
        in_each_case(
            kinds, Implies(has_move(time), allows(layout, move)), partial(prove, by=known + allowed)
        ),
        in_each_case(
            kinds,
            Implies(has_move(time), after(layout, move).equals(real(time + 1))),
            partial(prove, by=known + changed),
        ),
    )


@derived
def a_better_play_can_be_followed_exactly(time: Int) -> Fact:
    """If a play puts up more cards than is claimed, the layout game can follow it to that end."""
    is_better = foundation_cards(table(MOVES_PLAYED)) > START.at_most
    return prove(
        Implies(And(is_better, is_in_play(time), EAGER == 0), follows_exactly(real(time), time)),
        [
            what_following_exactly_needs(real(time), time),
            *(each.equation(time) for each in (card_at, rises_at, target_at, talon_at)),
            tables.a_table_is_in_order(time),
            tables.fits_in_four_piles(time),
            tables.the_foundations_are_unbroken_and_counted(time),
            _is_laid_out(time),
            each_move_is_a_move_of_the_layout_game(time),
        ],
        measure=[MOVES_PLAYED - time],
        given=[{time: time + 1}],  # the rest of the play, from the next table
    )
