"""If a record covers a position, then it or one of the checker's results covers the next."""

from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import (
    TupleDefinition,
    definition,
    in_each_case,
    lemma,
    prove,
    unfold,
)
from cardproof_proofs.logic.terms import Word
from cardproof_proofs.loss.code import code
from cardproof_proofs.loss.loose_game import (
    Cards,
    after,
    allows,
    covers,
    has_way,
    is_idle,
    is_in_order,
    is_offered,
    is_safe,
    is_valid,
)
from cardproof_proofs.loss.machine import START, Position
from cardproof_proofs.loss.sets import (
    ALL,
    PAIRS,
    apart,
    at_most_one,
    is_single,
    meets,
    when,
    within,
)
from cardproof_proofs.reading.words import EMPTY, size
from cardproof_proofs.theorems.loss import loops
from cardproof_proofs.theorems.loss.tables import counting
from cardproof_proofs.theorems.loss.tables.first_piles import reserve_facts, the_piles_share_no_card
from cardproof_proofs.theorems.loss.twin.chains import (
    chain_for,
    chain_start,
    one_chain_is_enough,
    spare,
)
from cardproof_spec.logic import And, Bool, Either, Implies, Not, Or


def _is_covered(record: Cards, real: Cards) -> Bool:
    return And(is_in_order(real), covers(record, real))


@definition
def must_follow(record: Cards, real: Cards, card: Word, up: Bool) -> Bool:
    """Staying put matches an idle move, and a free card's unless its pair has none to spare."""
    takes_too_many = And(
        up,
        meets(card, real.tableau),
        apart(code.pairs_of(card), code.pairs_of(spare(record, real))),
    )
    return And(
        is_offered(real, card, up),
        Not(is_idle(real, card, up)),
        Or(apart(card, START.free), takes_too_many),
    )


@derived
def a_record_may_stay_put(record: Cards, real: Cards, card: Word, up: Bool) -> Fact:
    """A record still covers a position after an idle move, and after most moves of a free card."""
    given = And(
        _is_covered(record, real), allows(real, card, up), Not(must_follow(record, real, card, up))
    )
    goal = Implies(given, And(covers(record, after(real, card, up)), apart(card, real.talon)))
    return unfold(goal, reserve_facts(real), keep=[has_way])


@lemma
def has_the_cards_at_hand(record: Cards, real: Cards) -> Fact:
    """If a record covers a position that is in order, then raising its cards at hand puts up every
    card that is really up.
    """
    hand = code.in_hand(record.tableau, record.founded)
    risen = code.risen(record.founded, hand)
    lacks_only_those = And(within(real.founded, record.founded | hand), within(record.founded, ALL))
    return prove(
        Implies(
            _is_covered(record, real),
            And(within(real.founded | record.founded, risen), within(risen, ALL)),
        ),
        [
            unfold(
                Implies(_is_covered(record, real), lacks_only_those), [the_piles_share_no_card()]
            ),
            loops.cards_at_hand_rise_far_enough(record.founded, hand, real.founded),
        ],
    )


@derived
def a_record_of_a_better_position_is_won(record: Cards, real: Cards) -> Fact:
    """The checker counts a record as won if it covers a position with too many cards up."""
    risen = code.risen(record.founded, code.in_hand(record.tableau, record.founded))
    given = And(_is_covered(record, real), size(real.founded) > START.at_most)
    emptied = Implies(And(_is_covered(record, real), real.founded == ALL), record.waiting == 0)
    return prove(
        Implies(given, code.is_won(record.tableau, record.founded)),
        [
            code.is_won.equation(record.tableau, record.founded),
            has_the_cards_at_hand(record, real),
            counting.a_part_is_no_larger(real.founded, risen),
            counting.only_all_cards_count_52(real.founded),
            unfold(emptied, [the_piles_share_no_card()]),
        ],
    )


@lemma
def the_card_is_listed(record: Cards, real: Cards, card: Word, up: Bool) -> Fact:
    """If a record covers a position in order and must follow a move, the card is a dealt one of the
    talon or another that the checker tries, and is due if it goes up.
    """
    due = code.due(record.tableau, record.founded)
    listed = when(up, record.top | record.placed, record.top | record.bottoms)
    return unfold(
        Implies(
            And(_is_covered(record, real), must_follow(record, real, card, up)),
            And(
                is_single(card),
                Implies(up, within(card, due)),
                Or(within(card, real.talon), within(card, listed)),
            ),
        ),
        [*reserve_facts(real), has_the_cards_at_hand(record, real)],
    )


def _raised(record: Cards, card: Word, up: Bool) -> Cards:
    """The record once the cards at hand that go before the card are up."""
    before = code.suit_of(card) & ~(record.founded | card | code.above(card))
    tableau = code.renamed(record.tableau, code.pairs_of(record.tableau & before))
    return record.unless(up, Cards(tableau, record.founded | before, record.bottoms))


@lemma
def _raising_keeps_the_counts(record: Cards, real: Cards, card: Word, up: Bool) -> Fact:
    """If a record covers a position in order and must follow a move, both stay true once the cards
    at hand that go up before the card have done so.
    """
    raised = _raised(record, card, up)
    before = code.suit_of(card) & ~(record.founded | card | code.above(card))
    given = And(_is_covered(record, real), must_follow(record, real, card, up))
    by = [the_piles_share_no_card()]
    is_up = unfold(Implies(And(given, up), within(before, real.founded & ~record.founded)), by)
    goal = Implies(given, And(covers(raised, real), must_follow(raised, real, card, up)))
    return unfold(goal, [*by, is_up], keep=[code.suit_of, code.above])


def _result(record: Cards, card: Word, up: Bool, links: Word) -> Cards:
    tableau = record.tableau | links
    lifted = when(meets(card, START.free & ~tableau), code.twins(card), card)
    return Cards(
        when(up, tableau & ~lifted, tableau | card), record.founded | when(up, card), record.bottoms
    )


@lemma
def _the_result_covers(record: Cards, real: Cards, card: Word, up: Bool, links: Word) -> Fact:
    """If a record must follow a move, and covers a position in order both with and without some
    links, then its result with those links, once settled, covers the next position.
    """
    longer, result = (
        record._replace(tableau=record.tableau | links),
        _result(record, card, up, links),
    )
    given = And(
        is_in_order(real),
        covers(record, real),
        covers(longer, real),
        must_follow(record, real, card, up),
    )
    by = reserve_facts(real, 2)
    moved = unfold(Implies(given, covers(result, real.moved(card, up))), by)
    is_next = after(real, card, up).equals(real.moved(card, up).settled(card))
    return prove(
        Implies(given, covers(result.settled(card), after(real, card, up))),
        [
            moved,
            unfold(
                Implies(given, And(is_next, _can_settle(real.moved(card, up)))), by, keep=[covers]
            ),
            settling_keeps_the_cover(result, real.moved(card, up), card),
        ],
    )


def _can_settle(real: Cards) -> Bool:
    return And(
        within(real.top, real.waiting), within(real.played, ALL), apart(real.tableau, real.founded)
    )


@lemma
def settling_keeps_the_cover(record: Cards, real: Cards, card: Word) -> Fact:
    """A record that covers a position which can settle still does once both have settled.

    To settle is to fill the space that the card left, and forget any bottoms that are not kept.
    """
    goal = Implies(
        And(covers(record, real), _can_settle(real)),
        covers(record.settled(card), real.settled(card)),
    )
    return unfold(goal, [the_piles_share_no_card()])


def _goes_at_once(record: Cards, card: Word, up: Bool) -> Bool:
    is_loose = And(up, apart(card, record.tableau | START.free))
    return Or(is_loose, has_way(record.tableau, record.bottoms, code.wanted_pair(card, up)))


def _links(record: Cards, real: Cards, card: Word, up: Bool) -> Word:
    chain = chain_for(record, real, code.wanted_pair(card, up))
    return when(_goes_at_once(record, card, up), EMPTY, chain)


@TupleDefinition
def matching(record: Cards, real: Cards, card: Word, up: Bool) -> Cards:
    """The checker's result that matches a real move, before its space is filled."""
    raised = _raised(record, card, up)
    return _result(raised, card, up, _links(raised, real, card, up))


def _starts(record: Cards, card: Word, up: Bool) -> Word:
    pairs = code.wanted_pair(card, up) | code.joining(record.tableau, record.bottoms)
    return pairs & code.pairs_of(START.free & ~record.played)


def _tries(here: Position, card: Word, up: Bool) -> Bool:
    record = Cards.of(here)
    by_chains = code.keeps_chains(here, card, up, _starts(record, card, up))
    return Either(
        _goes_at_once(record, card, up), code.keeps_result(here, card, up, EMPTY), by_chains
    )


@lemma
def _the_result_leads_in(here: Position, card: Word, up: Bool, links: Word) -> Fact:
    """If the checker's `keeps_result` is true, the position that `_result` gives leads in."""
    result = Position(*_result(Cards.of(here), card, up, links), EMPTY, here.waste)
    goal = Implies(code.keeps_result(here, card, up, links), code.leads_in(result, card))
    return in_each_case(
        [up], goal, lambda case: prove(case, [code.keeps_result.equation(here, card, up, links)])
    )


@lemma
def _a_way_is_found(here: Position, real: Cards, card: Word, up: Bool) -> Fact:
    """If a record covers a valid position, must follow an allowed move and passes `_tries`, then
    the set keeps its result with `_links`, and it still covers the position with those placed.

    It is used of a record in which the earlier cards of the suit are already up.
    """
    record, wanted = Cards.of(here), code.wanted_pair(card, up)
    links = _links(record, real, card, up)
    tries, pairs = _tries(here, card, up), _starts(record, card, up)
    given = And(
        is_valid(real),
        covers(record, real),
        allows(real, card, up),
        must_follow(record, real, card, up),
    )
    has_one = And(
        at_most_one(wanted), within(wanted, PAIRS), has_way(real.tableau, real.bottoms, wanted)
    )
    longer = record._replace(tableau=record.tableau | links)
    return prove(
        Implies(
            And(given, tries), And(code.keeps_result(here, card, up, links), covers(longer, real))
        ),
        [
            unfold(
                Implies(And(given, Not(_goes_at_once(record, card, up))), has_one),
                reserve_facts(real),
                keep=[has_way],
            ),
            one_chain_is_enough(record, real, wanted),
            loops.each_chain_is_tried(here, card, up, pairs, chain_start(record, real, wanted)),
        ],
    )


@derived
def the_checker_matches_each_move(here: Position, real: Cards, card: Word, up: Bool) -> Fact:
    """Among the checker's results for a card's move is one that covers the real result."""
    record = Cards.of(here)
    raised, result = _raised(record, card, up), matching(record, real, card, up)
    higher = raised.placed_in(here._replace(across=when(up, EMPTY, here.across)))
    links = _links(raised, real, card, up)
    given = And(
        is_valid(real),
        covers(record, real),
        allows(real, card, up),
        must_follow(record, real, card, up),
    )
    leads_in = code.leads_in(Position(*result, EMPTY, here.waste), card)
    tries = in_each_case(
        [up],
        Implies(code.keeps_twin_move(here, card, up), _tries(higher, card, up)),
        lambda case: prove(
            case,
            [
                code.keeps_twin_move.equation(here, card, up),
                has_way.equation(raised.tableau, raised.bottoms, code.wanted_pair(card, up)),
            ],
        ),
    )
    return prove(
        Implies(
            And(given, code.keeps_twin_move(here, card, up)),
            And(leads_in, covers(result.settled(card), after(real, card, up))),
        ),
        [
            tries,
            *matching.equations(record, real, card, up),
            is_valid.equation(real),
            _the_result_leads_in(higher, card, up, links),
            _raising_keeps_the_counts(record, real, card, up),
            _a_way_is_found(higher, real, card, up),
            _the_result_covers(raised, real, card, up, links),
        ],
    )


def free_twin(card: Word) -> Word:
    return code.twins(card & START.free) & START.free


def sent_up(record: Cards, safe: Word) -> Cards:
    """Either of two free twins could bear the card's name, so the other leaves too."""
    twin = free_twin(safe)
    return Cards(record.tableau & ~(safe | twin), record.founded | safe, record.bottoms & ~twin)


@derived
def a_safe_card_of_the_checker_is_really_safe(record: Cards, real: Cards) -> Fact:
    """In a position that its record covers, the checker's safe card is up already or is safe."""
    safe = code.safe_card(record.tableau, record.founded)
    ahead, given = sent_up(record, safe), And(_is_covered(record, real), safe != 0)
    is_up, moved = within(safe, real.founded), real.moved(safe, True)
    by = reserve_facts(real, 2)
    is_next = after(real, safe, True).equals(moved.settled(safe))
    return prove(
        Implies(
            given,
            And(
                apart(safe, record.founded),
                Either(
                    is_up,
                    covers(ahead.settled(safe), real),
                    And(is_safe(real, safe), covers(ahead.settled(safe), after(real, safe, True))),
                ),
            ),
        ),
        [
            unfold(
                Implies(given, And(apart(safe, record.founded), Or(is_up, is_safe(real, safe)))), by
            ),
            unfold(Implies(And(given, is_up), covers(ahead.settled(safe), real)), by),
            unfold(
                Implies(
                    And(given, Not(is_up)), And(covers(ahead, moved), is_next, _can_settle(moved))
                ),
                by,
            ),
            settling_keeps_the_cover(ahead, moved, safe),
        ],
    )
