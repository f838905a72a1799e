"""The theorem's one assumption about the checker: each `Start` describes the first table."""

from collections.abc import Callable
from functools import cache
from typing import Final

import z3

from cardproof import canfield
from cardproof.cards import PACK
from cardproof.certificate.claims import Level, Loss
from cardproof.certificate.reductions import Reduction
from cardproof.checker.start import Start
from cardproof_proofs.canfield import play
from cardproof_proofs.canfield.play import SLOT, ZONE
from cardproof_proofs.canfield.unknowns import RULES
from cardproof_proofs.kernel import Fact, assume, give_example
from cardproof_proofs.loss.machine import INT, LEVEL, START, Method
from cardproof_proofs.loss.named_cards import card_with, lies_across, word_of
from cardproof_proofs.tactics import WORD, Word, lemma
from cardproof_spec.canfield.table import RESERVE, TALON, is_foundation, is_tableau
from cardproof_spec.logic import And, Between, Bool, Implies, Int, Not, Pick

FIRST: Final = play.table(0)
RESERVE_SIZE, TALON_SIZE = FIRST.length(RESERVE), FIRST.length(TALON)


def _assumed(formula: Bool) -> Fact:
    _give_the_example()
    return assume("The checker's `Start` has the rules and the first table.", formula)


def _cards(holds: Callable[[Int], Bool]) -> Word:
    return word_of(holds, card_with)


@lemma
def has_the_rules() -> Fact:
    return _assumed(
        And(
            START.draw == RULES.draw,
            START.redeals == Not(RULES.single_pass),
            START.autofill == RULES.autofill,
            START.build_on_base == RULES.build_on_base,
            START.moves_runs == RULES.any_run_moves,
            START.moves_tops == RULES.top_card_moves,
            START.tableau_to_space == RULES.tableau_to_space,
            START.waste == FIRST.waste,
            Between(0, START.dealt_size, TALON_SIZE),
            START.reserve == START.reserve_bottom(RESERVE_SIZE),
            START.dealt == START.talon_before(START.dealt_size),
            START.free == START.talon_before(TALON_SIZE) & ~START.dealt,
        )
    )


@lemma
def has_the_table() -> Fact:
    return _assumed(
        And(
            START.tableau == _cards(lambda card: is_tableau(ZONE(0, card))),
            START.founded == _cards(lambda card: is_foundation(ZONE(0, card))),
            START.across == _cards(lambda card: lies_across(FIRST, card)),
            START.bottoms
            == _cards(lambda card: And(is_tableau(ZONE(0, card)), SLOT(0, card) == 0)),
        )
    )


@lemma
def has_the_reserve(count: Int) -> Fact:
    lowest = _cards(lambda card: And(ZONE(0, card) == RESERVE, SLOT(0, card) < count))
    return _assumed(Implies(count <= RESERVE_SIZE, START.reserve_bottom(count) == lowest))


@lemma
def has_the_talon(count: Int) -> Fact:
    earliest = _cards(lambda card: And(ZONE(0, card) == TALON, SLOT(0, card) < count))
    return _assumed(Implies(count <= TALON_SIZE, START.talon_before(count) == earliest))


@cache
def _give_the_example() -> None:
    """The shipped `Start`, for the first table of the example play with two sets."""
    play.give_the_example()
    state = canfield.deal(pack=PACK, rules=play.EXAMPLE_RULES)
    game = frozenset({Reduction.TWINS, Reduction.AT_HAND})
    start = Start(Loss(state, game | {Reduction.LOOKAHEAD}, 20, 0, coarser=(Level(game, 9, 0),)))
    for name, member in vars(START).items():
        if isinstance(member, Method):
            values = [WORD.cast(getattr(start, name)(count)) for count in (*range(35), -1)]
            give_example(member.symbol, Pick(values, z3.Var(0, INT)))
            continue
        value, later = (member.sort().cast(getattr(each, name)) for each in (start, start.coarser))
        if member.num_args():
            value = z3.If(z3.Var(0, LEVEL.sort()) == 0, value, later)
        give_example(member.decl(), value)
