"""When a card is really placed, a record of the layout game stays put or has a move to match."""

from typing import NamedTuple

from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import (
    TupleDefinition,
    definition,
    lemma,
    prove,
    together,
    unfold,
)
from cardproof_proofs.logic.terms import Word
from cardproof_proofs.loss.answers import Answer, is_answered, is_listed
from cardproof_proofs.loss.cards_at_hand import (
    Match,
    filled,
    is_part,
    is_renamed_part,
    is_shaped,
    is_whole,
    put,
    stands_for,
)
from cardproof_proofs.loss.code import code
from cardproof_proofs.loss.layout_game import (
    Layout,
    Move,
    after,
    after_with_top,
    allows,
    is_idle,
    is_laid_out,
    is_sound,
)
from cardproof_proofs.loss.loose_game import at_most_four, is_stack
from cardproof_proofs.loss.machine import START, Position
from cardproof_proofs.loss.renaming import swapped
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
from cardproof_proofs.theorems.loss.layout import links, loads, parts
from cardproof_proofs.theorems.loss.layout.links import Chain, leads_down
from cardproof_proofs.theorems.loss.tables import counting
from cardproof_proofs.theorems.loss.tables.first_piles import reserve_facts, the_reserve_has_one_top
from cardproof_spec.logic import And, Bool, Either, Implies, Not, Or


class Lift(NamedTuple):
    """What a real move comes to in a part. A `run` of cards at hand may carry its `mover`."""

    run: Word
    mover: Word
    low: Word
    """The low cards after the move."""
    way: Word
    """The cards at hand that the mover's chain may have."""


def lands_low(move: Move, low: Word) -> Bool:
    return Or(move.onto == 0, meets(move.onto, low))


def _load(whole: Layout, move: Move) -> Word:
    return code.with_load(whole.built, whole.across, move.card)


def _is_at_hand(part: Layout, move: Move) -> Bool:
    return meets(move.card, START.free & ~part.tableau)


def _lift(part: Layout, whole: Layout, low: Word, move: Move) -> Lift:
    is_at_hand = _is_at_hand(part, move)
    run = when(is_at_hand, code.with_load(whole.built & ~part.tableau, whole.across, move.card))
    later_low = when(lands_low(move, low), low | run, low & ~run)
    return Lift(
        run,
        when(is_at_hand, loads.next_over(whole, run), move.card),
        later_low,
        (whole.built & ~_load(whole, move) | run) & ~later_low,
    )


lift = TupleDefinition(_lift)


def is_placing(whole: Layout, move: Move) -> Bool:
    return And(is_sound(whole), allows(whole, move), Not(is_idle(whole, move)), Not(move.up))


def placed(whole: Layout, move: Move) -> Layout:
    return put(whole, move.card, move.onto)


@definition
def _can_go(whole: Layout, move: Move) -> Bool:
    """All of a placing that bears on the shape of the piles."""
    tops = whole.tableau & ~whole.covered & code.fitted(move.card) & ~_load(whole, move)
    return And(
        is_whole(whole),
        is_single(move.card),
        within(move.card, ALL & ~whole.founded),
        at_most_one(move.onto),
        within(move.onto, tops),
    )


@lemma
def _a_placing_is_whole(whole: Layout, move: Move) -> Fact:
    """An allowed placing in a sound layout meets `_can_go` and leaves a whole, which is the next
    layout once its space is filled.
    """
    later, given = placed(whole, move), is_placing(whole, move)
    fills = meets(move.lifted, whole.bottoms)
    by = reserve_facts(whole.cards)
    return together(
        unfold(Implies(given, _can_go(whole, move)), by),
        unfold(Implies(_can_go(whole, move), is_whole(later))),
        unfold(Implies(given, is_stack(later.cards.waiting)), by),
        unfold(Implies(given, after(whole, move).equals(filled(later, fills))), by),
    )


def _is_a_load(layout: Layout, cards: Word, load: Word) -> Bool:
    """It has the cards, and all that lies on it."""
    return And(
        within(load, ALL), within(cards | code.over(layout.built, layout.across, load), load)
    )


@lemma
def _the_run_is_in_the_load(part: Layout, whole: Layout, low: Word, move: Move) -> Fact:
    """If a card can go in a whole, a part's run and mover lie in the card's load, and the mover is
    the card itself or, if that is at hand, at most one bottom of the part that lies on the run.
    """
    run, mover, *_ = lift(part, whole, low, move)
    lacking, load = whole.built & ~part.tableau, _load(whole, move)
    its_run = lacking, whole.across, move.card
    is_run = And(
        within(move.card, run),
        within(run & ~move.card, code.over(lacking, whole.across, run)),
        mover == loads.next_over(whole, run),
        within(mover, part.bottoms),
    )
    known = And(
        at_most_one(mover),
        _is_a_load(whole, run | mover, load),
        Either(_is_at_hand(part, move), is_run, And(run == 0, mover == move.card)),
    )
    return unfold(
        Implies(And(_can_go(whole, move), is_part(part, whole, low, EMPTY)), known),
        [
            loads.a_load_is_whole(whole.built, whole.across, move.card),
            loads.a_load_has_no_card_to_spare(whole.built, whole.across, move.card, ALL),
            loads.a_load_is_whole(*its_run),
            loads.a_load_lies_on_itself(*its_run),
            loads.fewer_cards_make_less_load(whole.built, whole.across, *its_run),
            loads.one_card_lies_on_a_run(whole, lacking, move.card),
        ],
    )


def _far_tops(part: Layout, whole: Layout, move: Move) -> Word:
    return part.tableau & ~part.covered & ~_load(whole, move)


@derived
def a_real_placing_moves_one_card_of_a_part(
    part: Layout, whole: Layout, low: Word, move: Move, tops: Word
) -> Fact:
    """After a placing, a part is one still, once one card is a bottom or has a chain to a top."""
    _, mover, later_low, way = lift(part, whole, low, move)
    is_low, later, lifted = lands_low(move, low), placed(whole, move), put(part, mover, EMPTY)
    given = And(_can_go(whole, move), is_part(part, whole, low, EMPTY))
    are_tops = And(within(_far_tops(part, whole, move), tops), within(tops, part.tableau))
    by = [_the_run_is_in_the_load(part, whole, low, move)]
    return together(
        unfold(Implies(given, is_part(lifted, later, later_low, when(is_low, EMPTY, mover))), by),
        unfold(
            Implies(
                And(given, are_tops, Not(is_low), mover != 0),
                leads_down(lifted, later, later_low, mover, way, tops),
            ),
            by,
        ),
    )


def _tops(record: Layout, card: Word) -> Word:
    """Those that the checker tries."""
    tops, load = record.tableau & ~record.covered, code.with_load(record.built, record.across, card)
    return when(Or(START.free != 0, code.pairs_of(record.tableau) == PAIRS), tops & ~load, tops)


def _may_move(layout: Layout, card: Word) -> Bool:
    is_top = meets(card, layout.tableau & ~layout.covered)
    return Or(apart(card, layout.built), START.moves_runs, And(START.moves_tops, is_top))


def _may_start(layout: Layout, card: Word) -> Bool:
    return Or(START.tableau_to_space, START.free != 0, apart(card, layout.built))


@lemma
def _the_checker_tries(here: Position, card: Word) -> Fact:
    """If the set keeps the placings of a card that may move, it keeps the card's builds on `_tops`
    and, where the card may start a pile, that result too.
    """
    record = Layout.of(here)
    held = here._replace(tableau=here.tableau | card, across=here.across & ~card)
    starts = And(apart(card, here.bottoms), _may_start(record, card), size(here.bottoms) < 4)
    goal = And(
        Implies(starts, code.leads_in(held._replace(bottoms=here.bottoms | card), EMPTY)),
        code.keeps_builds(held, card, card, _tops(record, card)),
    )
    given = And(code.keeps_layout_move(here, card, False), _may_move(record, card))
    return prove(
        Implies(given, goal),
        [code.keeps_layout_move.equation(here, card, False), code.may_start.equation(here, card)],
    )


@lemma
def _by_the_records_names(record: Layout, names: Word, mover: Word, load: Word) -> Fact:
    """The record's name for a part's mover is a card that may move, is a bottom and is built just
    if the mover is, and for which the checker tries each top of the part outside the mover's load.
    """
    part, card = swapped(record, names), code.renamed(mover, names)
    tops, started = _tops(record, card), put(record, card, EMPTY)
    given = And(is_shaped(record), within(names, PAIRS), at_most_one(mover), within(mover, ALL))
    goals = (
        And(at_most_one(card), (card == 0) == (mover == 0), code.renamed(card, names) == mover),
        And(is_shaped(started), swapped(started, names).equals(put(part, mover, EMPTY))),
        _may_move(record, card) == _may_move(part, mover),
        *(
            meets(card, mine) == meets(mover, its)
            for mine, its in ((record.bottoms, part.bottoms), (record.built, part.built))
        ),
        And(within(tops, record.tableau), within(code.renamed(tops, names), part.tableau)),
        Implies(
            _is_a_load(part, mover, load),
            within(part.tableau & ~part.covered & ~load, code.renamed(tops, names)),
        ),
    )
    by = [
        loads.a_load_has_no_card_to_spare(
            record.built, record.across, card, code.renamed(load, names)
        )
    ]
    return prove(Implies(given, And(*goals)), [unfold(Implies(given, goal), by) for goal in goals])


def _first_link(record: Layout, card: Word, names: Word) -> Chain:
    return Chain(record.tableau | card, record.across & ~card, card, names)


@TupleDefinition
def answer(record: Layout, match: Match, move: Move) -> Answer:
    whole, names, low = match
    _, mover, later_low, _ = lift(swapped(record, names), whole, low, move)
    card, is_low = code.renamed(mover, names), lands_low(move, low)
    end = links.finished(_first_link(record, card, names), record.founded, placed(whole, move))
    stays = Or(card == 0, And(is_low, meets(card, record.bottoms)))
    chains = And(Not(is_low), card != 0)
    built_on = record._replace(tableau=end.tableau, across=end.across)
    return Answer(
        when(stays, EMPTY, card),
        *put(record, card, EMPTY).unless(chains, built_on),
        when(chains, card),
        when(chains, end.names, names),
        later_low,
    )


@lemma
def _the_rules_allow_it(part: Layout, whole: Layout, low: Word, move: Move) -> Fact:
    """For an allowed placing in a sound whole, the rules let a part's mover move, and start a pile
    if it lands low, provided that no card is low while the reserve fills spaces.

    While the reserve does so, no card becomes low, and the part gets a space just if the whole
    does.
    """
    _, mover, later_low, _ = lift(part, whole, low, move)
    is_low, keeps, load = lands_low(move, low), whole.cards.keeps_bottoms, _load(whole, move)
    given = And(is_placing(whole, move), is_part(part, whole, low, EMPTY), Implies(keeps, low == 0))
    alike = meets(mover, part.bottoms) == meets(move.lifted, whole.bottoms)
    goals = (
        And(_may_move(part, mover), Implies(is_low, _may_start(part, mover))),
        Implies(keeps, And(Not(is_low), later_low == 0, alike)),
        And(Implies(placed(whole, move).cards.keeps_bottoms, keeps), within(mover, ALL)),
        And(at_most_one(mover), _is_a_load(part, mover, load)),
    )
    by = [
        *reserve_facts(whole.cards),
        unfold(Implies(given, _can_go(whole, move)), reserve_facts(whole.cards)),
        _the_run_is_in_the_load(part, whole, low, move),
    ]
    return prove(Implies(given, And(*goals)), [unfold(Implies(given, goal), by) for goal in goals])


def _is_matched(record: Layout, match: Match, move: Move) -> Bool:
    return And(is_placing(match.whole, move), stands_for(record, match))


def _its_lift(record: Layout, match: Match, move: Move) -> Lift:
    return lift(swapped(record, match.names), match.whole, match.low, move)


@lemma
def _the_card_is_lifted(here: Position, match: Match, move: Move) -> Fact:
    """If a record stands for a layout, then with any mover lifted it is a renamed part of what an
    allowed placing leaves, and the mover may move, and lands low or is on its way to a top.
    """
    record, (whole, names, low) = Layout.of(here), match
    part, later = swapped(record, names), placed(whole, move)
    _, mover, later_low, way = _its_lift(record, match, move)
    card, is_low, load = code.renamed(mover, names), lands_low(move, low), _load(whole, move)
    started, tops = put(record, card, EMPTY), _tops(record, card)
    lifted = started, Match(later, names, later_low), when(is_low, EMPTY, mover)
    alike = meets(card, record.bottoms) == meets(move.lifted, whole.bottoms)
    chain = _first_link(record, card, names)
    goals = (
        And(
            is_shaped(record),
            at_most_one(card),
            is_renamed_part(*lifted),
            (card == 0) == (mover == 0),
        ),
        And(_may_move(record, card), Implies(is_low, _may_start(record, card))),
        Implies(later.cards.keeps_bottoms, And(Not(is_low), later_low == 0, alike)),
        Or(is_low, card == 0, links.is_on_its_way(here, card, chain, later, later_low, way, tops)),
    )
    known = [
        stands_for.equation(record, match),
        is_renamed_part.equation(record, match, EMPTY),
        is_renamed_part.equation(*lifted),
        *put.equations(record, card, EMPTY),
        _a_placing_is_whole(whole, move),
        _the_rules_allow_it(part, whole, low, move),
        _by_the_records_names(record, names, mover, load),
        a_real_placing_moves_one_card_of_a_part(part, whole, low, move, code.renamed(tops, names)),
    ]
    given = _is_matched(record, match, move)
    return prove(
        Implies(given, And(*goals)), [prove(Implies(given, goal), known) for goal in goals]
    )


@derived
def the_checker_matches_each_placing(here: Position, match: Match, move: Move) -> Fact:
    """If a record stands for a layout, it or one of its results does after any placing."""
    record, (whole, names, low) = Layout.of(here), match
    later, made = placed(whole, move), answer(record, match, move)
    _, mover, later_low, way = _its_lift(record, match, move)
    card, is_low = code.renamed(mover, names), lands_low(move, low)
    started, matched = put(record, card, EMPTY), Match(later, made.names, made.low)
    given = And(_is_matched(record, match, move), is_laid_out(after(whole, move)))
    known = [
        *answer.equations(record, match, move),
        *put.equations(record, card, EMPTY),
        _a_placing_is_whole(whole, move),
        _the_card_is_lifted(here, match, move),
        _the_checker_tries(here, card),
        parts.both_fill_their_spaces(
            made.result, made.moved, matched, meets(move.lifted, whole.bottoms)
        ),
    ]
    to_a_space = [
        is_laid_out.equation(after(whole, move)),
        at_most_four.equation(after(whole, move).bottoms),
        parts.a_part_has_no_more_piles(started, matched),
        counting.one_more(record.bottoms, card, started.bottoms),
    ]
    chain = here, card, _first_link(record, card, names), later, later_low, way, _tops(record, card)
    end = links.finished(chain[2], record.founded, later)
    by_a_chain = [
        links.the_checker_finds_the_real_chain(*chain),
        is_renamed_part.equation(end.record(here, card), Match(later, end.names, later_low), EMPTY),
    ]
    goal = is_answered(here, whole, move, made)
    by = [the_reserve_has_one_top(later.cards.waiting)]
    return prove(
        Implies(given, goal),
        [
            prove(Implies(And(given, made.card == 0), goal), known + by),
            prove(Implies(And(given, made.card != 0, is_low), goal), known + by + to_a_space),
            prove(Implies(And(given, made.card != 0, Not(is_low)), goal), known + by_a_chain),
        ],
    )


@lemma
def the_placed_card_is_listed(record: Layout, match: Match, move: Move) -> Fact:
    """If a record stands for a sound layout, its answer to an allowed placing is listed."""
    part, card = swapped(record, match.names), answer(record, match, move).card
    return unfold(
        Implies(_is_matched(record, match, move), is_listed(record, move, card)),
        [
            *reserve_facts(match.whole.cards),
            _a_placing_is_whole(match.whole, move),
            _the_run_is_in_the_load(part, match.whole, match.low, move),
        ],
        keep=[
            _can_go,
            code.over,
            code.under,
            code.fitted,
            code.due,
            code.renamed_across,
            *after_with_top._parts,
            *put._parts,
        ],
    )
