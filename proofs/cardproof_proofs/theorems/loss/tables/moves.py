"""What a move of the spec does to the sets of cards."""

from cardproof_proofs.canfield.any_play import has_a_kind
from cardproof_proofs.canfield.symbols import (
    CARD,
    KIND,
    KINDS,
    TARGET,
    TO_FOUNDATION,
    TO_TABLEAU,
    has_move,
)
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import equations, lemma, prove, together
from cardproof_proofs.loss.card_sets import (
    bottoms,
    founded,
    goes_up,
    in_tableau,
    mover,
    moves_a_card,
    only,
    talon_before,
    uncovered,
    with_bottoms,
)
from cardproof_proofs.loss.code import code
from cardproof_proofs.loss.machine import START
from cardproof_proofs.loss.named_cards import PLACES, named
from cardproof_proofs.loss.play import table
from cardproof_proofs.loss.sets import apart, is_single, meets, when, within
from cardproof_proofs.theorems.canfield.any_plays import card_is_somewhere
from cardproof_proofs.theorems.loss.tables import first_piles, start, tables
from cardproof_proofs.theorems.loss.tables.names import (
    ANY_CARD,
    by_members,
    contains,
    each_card_has_one_name,
    each_name_is_its_card,
    for_every_card,
    is_place,
    name_is,
)
from cardproof_proofs.theorems.loss.tables.start import TALON_SIZE
from cardproof_proofs.theorems.loss.tables.validity import of_any_move
from cardproof_spec.canfield.cards import is_card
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
    """A card that the play moves is not yet up, is the reserve's top or a card of the talon or the
    tableau, and goes up from the tableau only if it is uncovered.
    """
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
        [
            tables.no_card_returns_to_the_reserve_or_the_talon(time, card),
            card_is_somewhere(0, card),
            *equations(claim),
        ],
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
            has_a_kind(time),
            each_card_has_one_name(card),
            tables.a_table_is_in_order(time),
            first_piles.the_deal(),
            *(contains(*each, card) for each in sets),
        ],
    )


@lemma
def _has_somewhere_to_go(time: Int, its_suit: Int, steps: Int) -> Fact:
    """A card that the play sends up is next on its foundation, and one that it places has a space
    or an uncovered parent.
    """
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
    """By the checker's bit rules too, a card that the play sends up is next on its foundation, and
    one that it places while there is no space has an uncovered parent.
    """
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
    """A move changes the tableau, the foundations and any kept bottoms only by the card that moves
    and the reserve card that fills its space.
    """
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
