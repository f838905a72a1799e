"""A play that the original rules describe. It is `any_play`, with one more assumption.

Each fact here is proved from those, in terms of `RULES`. So a proof about the original games never
meets the other fields. A limit of several passes is forgotten, which only allows more moves.
"""

from dataclasses import replace
from functools import partial
from typing import Final

from cardproof_proofs.canfield import any_play
from cardproof_proofs.canfield.any_play import (
    AT,
    BASE,
    CARD,
    DEAL,
    EXAMPLE_RULES,
    KIND,
    KINDS,
    LENGTH,
    MOVES_PLAYED,
    REDEAL,
    REDEALS,
    SLOT,
    TARGET,
    TO_FOUNDATION,
    TO_TABLEAU,
    WASTE,
    ZONE,
    Step,
    by_kind,
    give_the_example,
    has_a_kind,
    has_move,
    is_in_play,
    move,
    numbering,
    uses_at,
)
from cardproof_proofs.canfield.unknowns import ANY_RULES, RULES
from cardproof_proofs.kernel import Fact
from cardproof_proofs.tactics import lemma, prove
from cardproof_spec.canfield.dealing import stock_size
from cardproof_spec.canfield.moves import is_legal
from cardproof_spec.canfield.rules import is_supported
from cardproof_spec.canfield.table import Table
from cardproof_spec.logic import And, Implies, Int

__all__ = [
    "AT",
    "BASE",
    "CARD",
    "DEAL",
    "EXAMPLE_RULES",
    "KIND",
    "KINDS",
    "LENGTH",
    "MOVES_PLAYED",
    "REDEAL",
    "SLOT",
    "STEPS",
    "TARGET",
    "TO_FOUNDATION",
    "TO_TABLEAU",
    "WASTE",
    "ZONE",
    "by_kind",
    "give_the_example",
    "has_a_kind",
    "has_move",
    "is_in_play",
    "is_original",
    "move",
    "numbering",
    "setting",
    "table",
    "uses_at",
    "with_step",
]


@lemma
def is_original() -> Fact:
    return any_play.assumed(
        "Four piles build in alternate colours, with at most 13 cards in reserve and 34 in stock.",
        And(
            ANY_RULES.build == RULES.build,
            ANY_RULES.piles == RULES.piles,
            ANY_RULES.reserve_size <= RULES.reserve_size,
            stock_size(ANY_RULES) <= stock_size(RULES),
            ANY_RULES.single_pass == RULES.single_pass,
        ),
    )


def table(time: Int) -> Table:
    return replace(any_play.table(time), redeals=0)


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
        by = [general.legal(time), is_original(), _redeals_are_not_negative(time)]
        return prove(Implies(And(has_move(time), KIND(time) == kind), holds), by)

    return general._replace(legal=legal)


STEPS: Final = tuple(map(_step, KINDS))

with_step: Final = partial(any_play.with_step, steps=STEPS, setting=setting)
