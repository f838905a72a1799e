"""Each move of the spec is a move of the loose game."""

from cardproof_proofs.canfield import play
from cardproof_proofs.canfield.play import (
    CARD,
    KIND,
    KINDS,
    TARGET,
    TO_FOUNDATION,
    TO_TABLEAU,
    has_move,
    table,
)
from cardproof_proofs.claims import derived
from cardproof_proofs.kernel import Fact
from cardproof_proofs.loss import start
from cardproof_proofs.loss.card_sets import (
    bottoms,
    founded,
    goes_up,
    in_tableau,
    mover,
    moves_a_card,
    only,
    real,
    talon_before,
    uncovered,
    with_bottoms,
)
from cardproof_proofs.loss.code import code
from cardproof_proofs.loss.following import card_at, follows, rises_at, talon_at
from cardproof_proofs.loss.loose_game import (
    Cards,
    after,
    allows,
    at_most_four,
    built_cards_fit,
    has_way,
)
from cardproof_proofs.loss.machine import START, size
from cardproof_proofs.loss.named_cards import PLACES, named
from cardproof_proofs.loss.sets import ALL, apart, is_single, meets, when, within
from cardproof_proofs.loss.start import TALON_SIZE
from cardproof_proofs.tactics import Word, equations, lemma, prove, together, unfold
from cardproof_proofs.theorems.canfield.plays import card_is_somewhere, of_any_move
from cardproof_proofs.theorems.loss import first_piles, tables
from cardproof_proofs.theorems.loss.forgetting import counting_allows_what_bottoms_do, room_over
from cardproof_proofs.theorems.loss.names import (
    ANY_CARD,
    by_members,
    contains,
    each_card_has_one_name,
    each_name_is_its_card,
    for_every_card,
    is_place,
    name_is,
)
from cardproof_spec.canfield.cards import is_card
from cardproof_spec.canfield.money import foundation_cards
from cardproof_spec.canfield.table import RESERVE, foundation_of
from cardproof_spec.logic import And, Bool, Either, Implies, Int, Not, Or

_CARD_MOVES = KINDS[TO_FOUNDATION:]


def of_each_card(time: Int, claim: Bool, of_any_card: Bool) -> Fact:
    """A claim about what a move does to some words, from one about `ANY_CARD`."""
    return for_every_card(
        Implies(has_move(time), claim),
        Implies(has_move(time), of_any_card),
        lambda general, meanings: of_any_move(time, general, meanings),
    )


@lemma
def moves_one_card(time: Int) -> Fact:
    """It comes from the reserve's top, the talon or the tableau, and goes up only if uncovered."""
    card, now, cards = CARD(time), table(time), with_bottoms(time)
    is_top = And(now.length(RESERVE) > 0, now.top(RESERVE) == card)
    is_placed, was_talon = in_tableau.has(time, card), talon_before.has(TALON_SIZE, card)
    claim = And(
        is_card(card),
        Not(founded.has(time, card)),
        Or(is_top, was_talon, is_placed),
        Implies(And(goes_up(time), is_placed), uncovered.has(time, card)),
    )
    source = of_any_move(
        time,
        claim,
        [tables.origin(time, card), card_is_somewhere(0, card), *equations(claim)],
        _CARD_MOVES,
    )
    moved = only(card)
    sets = (
        (in_tableau, time),
        (founded, time),
        (uncovered, time),
        (bottoms, time),
        (talon_before, TALON_SIZE),
    )
    return prove(
        Implies(
            And(has_move(time), moves_a_card(time)),
            And(
                is_card(card),
                is_single(moved),
                apart(moved, cards.founded),
                Or(moved == cards.top, meets(moved, START.dealt | START.free | cards.tableau)),
                Implies(
                    And(goes_up(time), meets(moved, cards.tableau)), meets(moved, uncovered(time))
                ),
                meets(moved, cards.bottoms) == bottoms.has(time, card),
            ),
        ),
        [
            source,
            play.has_a_kind(time),
            each_card_has_one_name(card),
            tables.a_table_is_in_order(time),
            first_piles.the_deal(),
            *(contains(*each, card) for each in sets),
        ],
    )


@lemma
def _has_somewhere_to_go(time: Int, its_suit: Int, steps: Int) -> Fact:
    card, now = named(its_suit, steps), table(time)
    is_it = And(is_place(its_suit, steps), only.has(CARD(time), card))
    places = tables.parents_of(its_suit, steps)
    parents = [uncovered.has(time, named(*place)) for place in places]
    lands = Or(tables.piles(time) < 4, And(tables.has_a_parent(steps), Or(*parents)))
    by = [name_is(its_suit, steps), start.has_the_rules(), *equations(is_it, lands)]
    by += [each_name_is_its_card(*place, now.top(TARGET(time))) for place in places]
    rises = steps == now.length(foundation_of(its_suit))
    return of_any_move(time, Implies(is_it, Either(goes_up(time), rises, lands)), by, _CARD_MOVES)


@lemma
def fits_where_it_goes(time: Int) -> Fact:
    moved, cards = only(CARD(time)), with_bottoms(time)
    places = [_has_somewhere_to_go(time, *place) for place in PLACES]
    parents = code.both_twins(code.children(code.pairs_of(uncovered(time) & code.buildable())))
    return together(
        by_members(
            Implies(And(has_move(time), goes_up(time)), within(moved, code.next_up(cards.founded))),
            [*places, *(tables.is_founded(time, *place) for place in PLACES)],
        ),
        by_members(
            Implies(
                And(has_move(time), KIND(time) == TO_TABLEAU, Not(tables.piles(time) < 4)),
                within(moved, parents),
            ),
            places,
        ),
    )


@lemma
def changes_two_cards(time: Int) -> Fact:
    card, now = ANY_CARD, table(time)
    fills = And(moves_a_card(time), tables.keeps_bottoms(time), bottoms.has(time, CARD(time)))
    moved, filler = mover(time), when(fills, only(now.top(RESERVE)))
    is_moved = And(moves_a_card(time), only.has(CARD(time), card))
    is_filler = And(fills, only.has(now.top(RESERVE), card))
    up, keeps = goes_up(time), tables.keeps_bottoms(time)
    changes = (
        (
            in_tableau(time + 1)
            == when(up, in_tableau(time) & ~moved, in_tableau(time) | moved) | filler,
            in_tableau.has(time + 1, card)
            == Or(Either(is_moved, Not(up), in_tableau.has(time, card)), is_filler),
        ),
        (
            founded(time + 1) == founded(time) | when(up, moved),
            founded.has(time + 1, card) == Or(founded.has(time, card), And(is_moved, up)),
        ),
        (
            Implies(keeps, bottoms(time + 1) == bottoms(time) & ~moved | filler),
            Implies(
                keeps,
                bottoms.has(time + 1, card)
                == Or(And(bottoms.has(time, card), Not(is_moved)), is_filler),
            ),
        ),
    )
    return together(*(of_each_card(time, *each) for each in changes))


@lemma
def _an_uncovered_card_is_room(cards: Cards, tops: Word) -> Fact:
    covered = cards.tableau & ~tops & code.buildable()
    fit = within(code.tally(cards.tableau & ~cards.bottoms), code.children(code.tally(covered)))
    given = And(within(cards.tableau, ALL), within(tops, cards.tableau), fit)
    return unfold(
        Implies(given, within(code.pairs_of(tops), room_over(cards.tableau, cards.bottoms)))
    )


@lemma
def _a_way_stays(cards: Cards, tops: Word, card: Word, up: Bool) -> Fact:
    """What lets a card move in a table lets it move in the loose game."""
    wanted, position = code.wanted_pair(card, up), cards.forgetting()
    parents = code.both_twins(code.children(code.pairs_of(tops & code.buildable())))
    has_top = And(is_single(card), within(card, when(up, tops, parents)))
    given = And(
        within(cards.tableau | tops, ALL),
        built_cards_fit(cards.tableau, cards.bottoms),
        at_most_four(cards.bottoms),
        within(code.pairs_of(tops), room_over(cards.tableau, cards.bottoms)),
        Implies(cards.keeps_bottoms, And(cards.bottoms != 0, size(cards.bottoms) == 4)),
        Or(has_top, size(cards.bottoms) < 4),
    )
    over = room_over(cards.tableau, cards.bottoms)
    return prove(
        Implies(given, has_way(position.tableau, position.bottoms, wanted)),
        [
            unfold(Implies(And(has_top, within(tops, ALL)), meets(wanted, code.pairs_of(tops)))),
            unfold(Implies(cards.bottoms != 0, code.room(cards.tableau, cards.bottoms) == over)),
            counting_allows_what_bottoms_do(cards.tableau, cards.bottoms, wanted),
            has_way.equation(cards.tableau, cards.bottoms, wanted),
        ],
    )


@derived
def each_move_is_a_move_of_the_loose_game(time: Int) -> Fact:
    """The loose game allows each move of a play, and it leads to the next table's position."""
    cards, card, up = with_bottoms(time), mover(time), goes_up(time)
    way = has_way(cards.tableau, real(time).bottoms, code.wanted_pair(card, up))
    needs_one = And(moves_a_card(time), Or(Not(up), meets(card, cards.tableau)))
    order = tables.a_table_is_in_order(time)
    has_a_way = prove(
        Implies(And(has_move(time), needs_one), way),
        [
            order,
            play.has_a_kind(time),
            moves_one_card(time),
            fits_where_it_goes(time),
            tables.fits_in_four_piles(time),
            tables.each_pile_has_one_bottom(time),
            tables.built_cards_lie_on_covered_parents(time),
            _an_uncovered_card_is_room(cards, uncovered(time)),
            _a_way_stays(cards, uncovered(time), card, up),
        ],
    )
    allowed = prove(
        Implies(has_move(time), allows(real(time), card, up)),
        [
            has_a_way,
            moves_one_card(time),
            fits_where_it_goes(time),
            allows.equation(real(time), card, up),
        ],
    )
    arrives = unfold(
        Implies(has_move(time), after(real(time), card, up).equals(real(time + 1))),
        [
            order,
            moves_one_card(time),
            changes_two_cards(time),
            first_piles.the_piles_share_no_card(),
        ],
        keep=[bottoms.has],
    )
    return together(allowed, arrives)


@derived
def a_better_play_can_be_followed(time: Int) -> Fact:
    """If a play puts up more cards than is claimed, the loose game can follow it to that end."""
    is_better = foundation_cards(table(play.MOVES_PLAYED)) > START.at_most
    return prove(
        Implies(And(is_better, play.is_in_play(time)), follows(real(time), time)),
        [
            follows.equation(real(time), time),
            *(each.equation(time) for each in (card_at, rises_at, talon_at)),
            tables.each_table_is_a_valid_position(time),
            tables.the_foundations_are_unbroken_and_counted(time),
            each_move_is_a_move_of_the_loose_game(time),
        ],
        measure=[play.MOVES_PLAYED - time],
        given=[{time: time + 1}],
    )
