"""Whole plays that the original rules describe: each table is valid under `RULES` too."""

from cardproof_proofs.canfield.citing import Citing
from cardproof_proofs.canfield.symbols import is_in_play
from cardproof_proofs.canfield.unknowns import RULES
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import lemma, prove
from cardproof_proofs.loss import play
from cardproof_proofs.loss.play import table
from cardproof_proofs.theorems.canfield import any_plays
from cardproof_spec.canfield import invariant
from cardproof_spec.logic import Implies, Int


@lemma
def sizes_are_valid(time: Int) -> Fact:
    """At each table of the play, the sizes are valid under `RULES`."""
    goal = Implies(is_in_play(time), invariant.sizes_are_valid(RULES, table(time)))
    return prove(goal, [any_plays.sizes_are_valid(time), play.is_in_scope()])


@lemma
def slot_is_valid(time: Int, zone: Int, slot: Int) -> Fact:
    """At each table of the play, each slot is valid under `RULES`."""
    goal = Implies(is_in_play(time), invariant.slot_is_valid(RULES, table(time), zone, slot))
    return prove(goal, [any_plays.slot_is_valid(time, zone, slot), play.is_in_scope()])


_citing = Citing(
    play.setting, play.STEPS, sizes_are_valid, any_plays.card_is_somewhere, slot_is_valid
)
with_validity, of_any_table = _citing.with_validity, _citing.of_any_table
of_any_move = _citing.of_any_move
