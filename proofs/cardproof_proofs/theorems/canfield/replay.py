"""The replay is sound. Its notes *track* a play: they have the sizes and places of each table."""

from typing import Final

import z3

from cardproof_proofs import statement
from cardproof_proofs.canfield import any_play
from cardproof_proofs.canfield.citing import at_all_times
from cardproof_proofs.canfield.symbols import (
    CARD,
    KIND,
    KINDS,
    MOVES_PLAYED,
    has_move,
    is_in_play,
    table,
)
from cardproof_proofs.line.machine import LINE, MACHINE, goes_on_to_its_end, may_move
from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact, discharge
from cardproof_proofs.logic.tactics import equations, lemma, prove, unfold
from cardproof_proofs.reading.code import Code, Measures, at_each_index, constant, falling
from cardproof_proofs.theorems.canfield.any_plays import with_validity
from cardproof_proofs.theorems.canfield.checking import (
    a_table_that_the_checker_passes_is_valid,
    ranked,
)
from cardproof_spec.canfield.cards import PACK_SIZE
from cardproof_spec.canfield.money import foundation_cards
from cardproof_spec.canfield.table import ZONES
from cardproof_spec.logic import And, Between, Bool, Implies, Int

_LOOPS: Final[Measures] = {
    "_has_zones": falling("zone", -1),
    "_has_cards": falling("card", -1),
    "_are_steps": lambda low, high, **_: [high - low],
    "_zones_follow": falling("zone", -1),
    "_cards_follow": falling("card", -1),
}
code: Final = Code(MACHINE, _LOOPS, lambda module, name: True)
_LAST_CARD: Final = PACK_SIZE - 1


def _noted(time: Int, part: str) -> Int:
    return LINE.note(LINE.note(time) + constant(part, MACHINE))


def _end(time: Int, zone: Int) -> Int:
    return LINE.note(_noted(time, "SHEET") + constant("ENDS", MACHINE) + zone)


def _tracks_sizes(time: Int) -> Bool:
    now = table(time)
    ends = (_end(time, zone) == 64 * zone + now.length(zone) for zone in ZONES)
    return And(_noted(time, "WASTE") == now.waste, _noted(time, "REDEALS") == now.redeals, *ends)


def _tracks_card(time: Int, card: Int) -> Bool:
    zone, slot = table(time).place(card)
    is_noted = LINE.note(_noted(time, "SHEET") + card) == 64 * zone + slot
    return Implies(Between(0, card, _LAST_CARD), is_noted)


def _tracks(time: Int, card: Int) -> Bool:
    return And(_tracks_sizes(time), _tracks_card(time, card))


@lemma
def _each_zone(sheet: Int, last: Int, zone: Int) -> Fact:
    """The loop over the first table's zones tests each of them."""
    body = code.is_place(code.end(sheet, zone), zone, table(0).length(zone))
    return at_each_index(code.has_zones, [sheet, last], zone, body)


@lemma
def _each_card(sheet: Int, last: Int, card: Int) -> Fact:
    """The loop over the first table's cards tests each of them."""
    body = code.is_place(LINE.note(sheet + card), *table(0).place(card))
    return at_each_index(code.has_cards, [sheet, last], card, body)


@lemma
def _each_zone_follows(
    now: Int, later: Int, first: Int, target: Int, fills: Int, last: Int, zone: Int
) -> Fact:
    """The loop over the zones after a move tests each of them."""
    body = code.end(later, zone) == code.end_after(now, zone, first, target, fills)
    return at_each_index(code.zones_follow, [now, later, first, target, fills, last], zone, body)


@lemma
def _each_card_follows(
    now: Int, later: Int, first: Int, count: Int, landing: Int, fills: Int, last: Int, card: Int
) -> Fact:
    """The loop over the cards after a move tests each of them."""
    move = first, count, landing, fills
    body = LINE.note(later + card) == code.place_after(LINE.note(now + card), *move)
    return at_each_index(code.cards_follow, [now, later, *move, last], card, body)


@lemma
def _each_step(low: Int, high: Int, time: Int) -> Fact:
    """Halving reaches every move."""
    middle = low + (high - low) / 2
    return prove(
        Implies(And(code.are_steps(low, high), low <= time, time < high), code.is_step(time)),
        [code.are_steps.equation(low, high)],
        measure=[high - low],
        given=[{high: middle}, {low: middle}],  # the two halves
    )


def _unfolded(time: Int, goal: Bool, by: list[Fact]) -> Fact:
    """From the code's equations, and the validity of the table at that time."""
    read = equations(goal, *(fact.formula for fact in by))
    return prove(goal, [*read, *with_validity(time, goal, by)])


@lemma
def _tracks_the_first_table(card: Int) -> Fact:
    """The notes that the replay opens with are the first table's."""
    sheet = _noted(0, "SHEET")
    by = [_each_card(sheet, _LAST_CARD, card), *(_each_zone(sheet, ZONES[-1], z) for z in ZONES)]
    return unfold(Implies(code.opens_with(), _tracks(0, card)), by)


@lemma
def _tracks_the_next_table(time: Int, card: Int) -> Fact:
    """Notes that pass a step's test go on tracking the play."""
    now, later = _noted(time, "SHEET"), _noted(time + 1, "SHEET")
    first, target = LINE.note(now + CARD(time)), code.destination(time)
    fills, landing = code.filler(now, first), code.end(now, target)
    move = first, code.carried(now, first), landing, fills
    zones = [_each_zone_follows(now, later, first, target, fills, ZONES[-1], z) for z in ZONES]
    parts = (
        (_tracks_sizes(time + 1), zones),
        (_tracks_card(time + 1, card), [_each_card_follows(now, later, *move, _LAST_CARD, card)]),
    )
    given = And(has_move(time), code.is_step(time), _tracks(time, card), _tracks(time, CARD(time)))
    cases = [any_play.has_a_kind(time)]
    for kind in KINDS:
        for part, loops in parts:
            goal = Implies(And(given, KIND(time) == kind), part)
            by = [*loops, ranked(card), ranked(CARD(time))]
            cases.append(_unfolded(time, goal, any_play.with_step(time, kind, goal, by)))
    return prove(Implies(given, _tracks(time + 1, card)), cases)


@derived
def the_notes_of_an_accepted_line_track_its_play(time: Int, card: Int) -> Fact:
    """If the replay accepts a line, its notes have each table that a play of the line reaches."""
    by = [_tracks_the_first_table(card), _tracks_the_next_table(time, card)]
    by += [_each_step(0, LINE.moves, time), code.accepts.equation()]
    claim = Implies(And(code.accepts(), time <= LINE.moves), _tracks(time, card))
    return at_all_times(time, claim, by, also=[{card: CARD(time)}])


@lemma
def _a_step_is_legal(time: Int) -> Fact:
    """Where the notes track the table, a move that passes its test is legal in the spec."""
    under = _noted(time, "UNDER")
    given = is_in_play(time), code.is_step(time), _tracks(time, CARD(time)), _tracks(time, under)
    goal = Implies(And(*given), may_move(time))
    return _unfolded(time, goal, [ranked(CARD(time)), ranked(under)])


@derived
def an_accepted_line_is_legal_to_its_end() -> Fact:
    """If the proved replay accepts a line, its moves are legal and put up the cards it says."""
    now, accepts = MOVES_PLAYED, code.accepts.equation()
    premise = accepts.formula.arg(0)
    cards = CARD(now), _noted(now, "UNDER")
    tracked = [the_notes_of_an_accepted_line_track_its_play(now, card) for card in cards]
    is_counted = code.count_up(code.noted(now, constant("SHEET", MACHINE)))
    counts = Implies(_tracks_sizes(now), is_counted == foundation_cards(table(now)))
    by = [*tracked, _a_step_is_legal(now), _each_step(0, LINE.moves, now), accepts]
    bound = prove(goes_on_to_its_end(), [*by, _unfolded(now, counts, []), any_play.setting()])
    valid = a_table_that_the_checker_passes_is_valid(statement.CARD, statement.ZONE, statement.SLOT)
    tested = (any_play.assumed(it).formula for it in (statement.SUPPORTED, statement.VALID))
    proofs = [prove(z3.Implies(premise, each), [accepts, valid]) for each in tested]
    return prove(goes_on_to_its_end(), [discharge(bound, premise, proofs)])
