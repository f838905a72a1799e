"""The family's loss theorem."""

from cardproof_proofs.canfield.symbols import MOVES_PLAYED, table
from cardproof_proofs.family.code import code, named
from cardproof_proofs.family.machine import START, Position
from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import lemma, prove
from cardproof_proofs.reading.machine import TABLE
from cardproof_proofs.theorems.canfield.checking import loss_theorem
from cardproof_proofs.theorems.family import digging, moves, records, start
from cardproof_proofs.theorems.family.records import a_look_up_finds_a_closed_record, stands_for
from cardproof_spec.canfield.money import foundation_cards
from cardproof_spec.logic import And, Bool, If, Implies, Int


def _keeps_within_the_bound() -> Bool:
    return foundation_cards(table(MOVES_PLAYED)) <= START.at_most


@lemma
def _a_closed_record_bounds_the_play(here: Position, time: Int) -> Fact:
    """If the loss holds and a closed record stands for a table, the play keeps within the bound.

    By induction on the moves left and then on the kind of record.
    """
    counted, twins, after = named("COUNTED"), named("TWINS"), moves.result(here, time)
    buried, split = digging.question(here)
    given = And(code.holds(), code.is_closed(here), stands_for(here, time))
    return prove(
        Implies(given, _keeps_within_the_bound()),
        [
            code.is_closed.equation(here),
            code.is_counted.equation(here),
            moves.a_record_follows_the_next_move(here, time),
            a_look_up_finds_a_closed_record(after, here.kind, time + 1),
            a_look_up_finds_a_closed_record(here, counted, time),
            a_look_up_finds_a_closed_record(here, twins, time),
            digging.a_dropped_record_is_covered(here, time),
            records.a_look_up_finds_a_buried_record(*buried),
            digging.digging_drops_no_win(buried, split, time),
        ],
        measure=[MOVES_PLAYED - time, If(records.is_exact(here), 1, 0)],
        given=[
            # the same record, if its game does not have the next move
            {time: time + 1},
            # the record that is found for the move's result
            {here: records.found(after, here.kind), time: time + 1},
            # the record, counted by rank or by twins, that excuses an exact one from its moves
            {here: records.found(here, counted)},
            {here: records.found(here, twins)},
        ],
    )


@derived
def no_play_beats_an_accepted_certificate() -> Fact:
    """Under any rules: if the family's checker accepts a loss, no play puts up more cards."""
    first, by = records.first_position(), [records.the_start_stands_for_the_first_table()]
    for kind in map(named, ("EXACT", "COUNTED", "TWINS")):
        by.append(a_look_up_finds_a_closed_record(first, kind, 0))
        by.append(_a_closed_record_bounds_the_play(records.found(first, kind), 0))
    bound = prove(
        Implies(code.holds(), foundation_cards(table(MOVES_PLAYED)) <= TABLE.at_most),
        [*by, code.holds.equation(), code.is_counted.equation(first), start.has_the_rules()],
    )
    return loss_theorem(bound, code.accepts.equation(), start.is_described())
