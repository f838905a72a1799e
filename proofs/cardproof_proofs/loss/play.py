"""A play under the rules that the checker's games suit. It is `any_play`, in terms of `RULES`.

So a proof about those games never meets the other fields. A limit of several passes is forgotten,
which only allows more moves.
"""

from dataclasses import replace
from functools import cache, partial
from typing import Final

from cardproof_proofs import statement
from cardproof_proofs.canfield import any_play, symbols
from cardproof_proofs.canfield.any_play import Step, has_a_kind
from cardproof_proofs.canfield.symbols import (
    ANY_RULES,
    KIND,
    KINDS,
    MOVES_PLAYED,
    REDEALS,
    WASTE,
    has_move,
    is_in_play,
    move,
)
from cardproof_proofs.canfield.unknowns import RULES
from cardproof_proofs.logic.kernel import Fact, suppose
from cardproof_proofs.logic.tactics import lemma, prove, unfold
from cardproof_proofs.loss.code import code
from cardproof_proofs.loss.machine import MACHINE
from cardproof_proofs.reading.machine import FIRST_LEVEL
from cardproof_spec.canfield.dealing import stock_size
from cardproof_spec.canfield.moves import is_legal
from cardproof_spec.canfield.rules import is_supported
from cardproof_spec.canfield.table import Table
from cardproof_spec.logic import And, Implies, Int, Not


@cache
def is_described() -> Fact:
    """What the lemmas suppose. The closing theorem proves it from the checker's answer."""
    return suppose(statement.described(MACHINE).sentence, code.describes(level=FIRST_LEVEL))


@lemma
def is_in_scope() -> Fact:
    """Four piles in alternate colours, at most 13 and 34 cards off them, a draw of 1 or 3, and no
    taking back.
    """
    return unfold(
        And(
            ANY_RULES.draw == RULES.draw,
            Not(ANY_RULES.take_back),
            ANY_RULES.build == RULES.build,
            ANY_RULES.piles == RULES.piles,
            ANY_RULES.reserve_size <= RULES.reserve_size,
            stock_size(ANY_RULES) <= stock_size(RULES),
        ),
        [is_described()],
        reveal=[code.describes, code.is_in_scope],
    )


def table(time: Int) -> Table:
    return replace(symbols.table(time), redeals=0)


@lemma
def setting() -> Fact:
    return prove(And(is_supported(RULES), MOVES_PLAYED >= 0), [any_play.setting()])


@lemma
def _redeals_are_not_negative(time: Int) -> Fact:
    steps = [step.legal(time - 1) for step in any_play.STEPS]
    return prove(
        Implies(is_in_play(time), REDEALS(time) >= 0),
        [any_play.starts_valid(0, 0, 0), has_a_kind(time - 1), *steps],
        measure=[time],
        given=[{time: time - 1}],
    )


def _step(kind: int) -> Step:
    general = any_play.STEPS[kind]

    @lemma
    def legal(time: Int) -> Fact:
        made, now = move(time, kind), table(time)
        holds = And(is_legal(RULES, now, made), WASTE(time + 1) == made.after(RULES, now).waste)
        by = [general.legal(time), is_in_scope(), _redeals_are_not_negative(time)]
        return prove(Implies(And(has_move(time), KIND(time) == kind), holds), by)

    return general._replace(legal=legal)


STEPS: Final = tuple(map(_step, KINDS))

with_step: Final = partial(any_play.with_step, steps=STEPS, setting=setting)
