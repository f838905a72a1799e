"""Any play of any game, as facts of the kernel: `MOVES_PLAYED` legal moves from any table.

They come from the assumptions in `statement`. `starts_valid` is for the proofs that want it.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate
from typing import Any, Final, NamedTuple

import z3

from cardproof import canfield
from cardproof_proofs import statement
from cardproof_proofs.canfield.bridge import spec_rules
from cardproof_proofs.canfield.symbols import (
    ANY_RULES,
    AT,
    BASE,
    CARD,
    CARD_DEALT,
    DEAL,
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
    TURN_OF,
    WASTE,
    ZONE,
    has_move,
    move,
    moves_of,
    table,
)
from cardproof_proofs.logic.kernel import Fact, assume, give_example
from cardproof_proofs.logic.tactics import Lemma, applications, lemma, prove, uses
from cardproof_proofs.logic.terms import Term
from cardproof_spec.canfield import invariant
from cardproof_spec.canfield.cards import rank, suit
from cardproof_spec.canfield.dealing import opening
from cardproof_spec.canfield.moves import is_legal
from cardproof_spec.canfield.rules import is_supported
from cardproof_spec.canfield.table import Table
from cardproof_spec.logic import And, Bool, Implies, Int, Or, Pick


def validity(some_table: Table, card: Int, zone: Int, slot: Int) -> tuple[Bool, Bool, Bool]:
    """The invariant's parts, at one card and one slot."""
    return (
        invariant.sizes_are_valid(ANY_RULES, some_table),
        invariant.card_is_somewhere(some_table, card),
        invariant.slot_is_valid(ANY_RULES, some_table, zone, slot),
    )


@cache
def assumed(assumption: statement.Assumption) -> Fact:
    _give_the_example()
    return assume(assumption.sentence, assumption.formula())


@lemma
def setting() -> Fact:
    """The rules are supported, and the play has a length."""
    by = map(assumed, (statement.SUPPORTED, statement.MOVES))
    return prove(And(is_supported(ANY_RULES), MOVES_PLAYED >= 0), by)


def numbering(its_rank: Int, its_suit: Int) -> Fact:
    return assumed(statement.NUMBERING).at({statement.RANK: its_rank, statement.SUIT: its_suit})


def starts_valid(card: Int, zone: Int, slot: Int) -> Fact:
    values = {statement.CARD: card, statement.ZONE: zone, statement.SLOT: slot}
    return assumed(statement.VALID).at(values)


@lemma
def has_a_kind(time: Int) -> Fact:
    """Each move is of one of the four kinds."""
    is_one = Or(*(KIND(time) == kind for kind in KINDS))
    return prove(Implies(has_move(time), is_one), [assumed(statement.MOVES)])


class Step(NamedTuple):
    """What is known of a move of one kind."""

    legal: Lemma
    length: Lemma
    at: Lemma
    place: Lemma


def _step(kind: int) -> Step:
    """The lemmas' parameters are the variables of the assumption, as they have their names."""

    def of_the_move(time: Int, formula: Bool) -> Fact:
        is_made = And(has_move(time), KIND(time) == kind)
        return prove(Implies(is_made, formula), [assumed(statement.MOVES)])

    def after(time: Int) -> Table:
        return move(time, kind).after(ANY_RULES, table(time))

    @lemma
    def legal(time: Int) -> Fact:
        is_allowed = is_legal(ANY_RULES, table(time), move(time, kind))
        counts = WASTE(time + 1) == after(time).waste, REDEALS(time + 1) == after(time).redeals
        return of_the_move(time, And(is_allowed, *counts))

    @lemma
    def length(time: Int, zone: Int) -> Fact:
        return of_the_move(time, LENGTH(time + 1, zone) == after(time).length(zone))

    @lemma
    def at(time: Int, zone: Int, slot: Int) -> Fact:
        return of_the_move(time, AT(time + 1, zone, slot) == after(time).at(zone, slot))

    @lemma
    def place(time: Int, card: Int) -> Fact:
        zone, slot = after(time).place(card)
        return of_the_move(time, And(ZONE(time + 1, card) == zone, SLOT(time + 1, card) == slot))

    return Step(legal, length, at, place)


STEPS: Final = tuple(map(_step, KINDS))


def uses_at(time: Int, symbol: z3.FuncDeclRef, *sources: Term | Fact) -> list[list[Term]]:
    """The other arguments of each use of one of the play's symbols at that time."""
    when = z3.IntSort().cast(time)
    return [rest for first, *rest in uses(symbol, *sources) if first.eq(when)]


def with_step(
    time: Int,
    kind: int,
    goal: Bool,
    by: Iterable[Fact] = (),
    *,
    steps: Sequence[Step] = STEPS,
    setting: Lemma = setting,
) -> list[Fact]:
    """`by`, and what a move of that kind makes of all that is mentioned at `time + 1`."""
    step = steps[kind]
    facts = [*by, setting(), step.legal(time)]
    for symbol, rule in (
        (ZONE, step.place),
        (SLOT, step.place),
        (AT, step.at),
        (LENGTH, step.length),
    ):
        facts += [rule(time, *rest) for rest in uses_at(time + 1, symbol, goal, *facts)]
    return facts


def by_kind(time: Int, claim: Bool, cases: Iterable[Fact]) -> Fact:
    """A claim about any move, from one about each kind."""
    return prove(Implies(has_move(time), claim), [has_a_kind(time), *cases])


# From the pack in its natural order: 4S>F, 4D>T3, twelve deals and a redeal.
_EXAMPLE_MOVES: Final = (
    (TO_FOUNDATION, 14, 0),
    (TO_TABLEAU, 15, 4),
    *[(DEAL, 0, 0)] * 12,
    (REDEAL, 0, 0),
)


@cache
def _give_the_example() -> None:
    """One real play with every kind of move. The kernel checks each assumption against it."""
    rules = spec_rules(canfield.PRESETS["antic"])
    first = opening(rules, lambda turn: turn, lambda card: card)
    moves = [moves_of(card, target)[kind] for kind, card, target in _EXAMPLE_MOVES]
    tables = list(accumulate(moves, lambda now, made: made.after(rules, now), initial=first))
    time, one, other = (z3.Var(place, z3.IntSort()) for place in range(3))
    values: dict[Any, Any] = {
        **{getattr(ANY_RULES, field).decl(): value for field, value in vars(rules).items()},
        CARD_DEALT: time,
        TURN_OF: time,
        next(applications(rank(time))).decl(): time / 4 + 1,
        next(applications(suit(time))).decl(): time % 4,
        MOVES_PLAYED.decl(): len(moves),
        BASE.decl(): first.base,
        **{
            symbol: Pick(column, time)
            for symbol, column in zip(
                (KIND, CARD, TARGET), zip(*_EXAMPLE_MOVES, strict=True), strict=True
            )
        },
        WASTE: Pick([each.waste for each in tables], time),
        REDEALS: Pick([each.redeals for each in tables], time),
        LENGTH: Pick([each.length(one) for each in tables], time),
        AT: Pick([each.at(one, other) for each in tables], time),
        ZONE: Pick([each.place(one)[0] for each in tables], time),
        SLOT: Pick([each.place(one)[1] for each in tables], time),
    }
    for symbol, value in values.items():
        give_example(symbol, symbol.range().cast(value))
