"""Any play of any game, as assumptions of the kernel: `MOVES_PLAYED` legal moves from any table.

Nothing is assumed of the first table. `starts_valid` is a further assumption, for the proofs that
want it.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate
from typing import Any, Final, NamedTuple

import z3

from cardproof import canfield
from cardproof_proofs.canfield.bridge import spec_rules
from cardproof_proofs.canfield.unknowns import ANY_RULES, RULES
from cardproof_proofs.kernel import Fact, assume, give_example
from cardproof_proofs.tactics import Lemma, lemma, prove, uses
from cardproof_proofs.terms import Term, applications
from cardproof_spec.canfield import invariant
from cardproof_spec.canfield.cards import rank, suit
from cardproof_spec.canfield.dealing import opening
from cardproof_spec.canfield.moves import Deal, Move, Redeal, ToFoundation, ToTableau, is_legal
from cardproof_spec.canfield.rules import is_supported
from cardproof_spec.canfield.table import Table
from cardproof_spec.logic import And, Between, Bool, Implies, Int, Or, Pick


def _function(name: str, arguments: int) -> z3.FuncDeclRef:
    return z3.Function(f"play.{name}", *[z3.IntSort()] * (arguments + 1))


MOVES_PLAYED: Final = z3.Int("play.moves")
BASE: Final = z3.Int("play.base")
# Each takes the time first: the number of moves played so far.
KIND, CARD, TARGET = (_function(name, 1) for name in ("kind", "card", "target"))
WASTE, REDEALS = (_function(name, 1) for name in ("waste", "redeals"))
LENGTH, ZONE, SLOT = (_function(name, 2) for name in ("length", "zone", "slot"))
AT: Final = _function("at", 3)

DEAL, REDEAL, TO_FOUNDATION, TO_TABLEAU = KINDS = range(4)


def table(time: Int) -> Table:
    return Table(
        base=BASE,
        waste=WASTE(time),
        redeals=REDEALS(time),
        length=lambda zone: LENGTH(time, zone),
        at=lambda zone, slot: AT(time, zone, slot),
        place=lambda card: (ZONE(time, card), SLOT(time, card)),
    )


def move(time: Int, kind: int) -> Move:
    """The move made at that time, if it is of that kind."""
    return _move_of(kind, CARD(time), TARGET(time))


def _move_of(kind: int, card: Int, target: Int) -> Move:
    moves: Sequence[Move] = Deal(), Redeal(), ToFoundation(card), ToTableau(card, target)
    return moves[kind]


def is_in_play(time: Int) -> Bool:
    return Between(0, time, MOVES_PLAYED)


def has_move(time: Int) -> Bool:
    return And(time >= 0, time < MOVES_PLAYED)


def validity(some_table: Table, card: Int, zone: Int, slot: Int) -> tuple[Bool, Bool, Bool]:
    """The invariant's parts, at one card and one slot."""
    return (
        invariant.sizes_are_valid(ANY_RULES, some_table),
        invariant.card_is_somewhere(some_table, card),
        invariant.slot_is_valid(ANY_RULES, some_table, zone, slot),
    )


def assumed(sentence: str, formula: Bool) -> Fact:
    give_the_example()
    return assume(sentence, formula)


@lemma
def setting() -> Fact:
    return assumed("The rules are supported.", And(is_supported(ANY_RULES), MOVES_PLAYED >= 0))


@lemma
def numbering(its_rank: Int, its_suit: Int) -> Fact:
    card = 4 * (its_rank - 1) + its_suit
    return assumed(
        "The cards are numbered by rank and then by suit.",
        Implies(
            And(Between(1, its_rank, 13), Between(0, its_suit, 3)),
            And(rank(card) == its_rank, suit(card) == its_suit),
        ),
    )


@lemma
def starts_valid(card: Int, zone: Int, slot: Int) -> Fact:
    return assumed("The first table is valid.", And(*validity(table(0), card, zone, slot)))


@lemma
def has_a_kind(time: Int) -> Fact:
    return assumed(_EACH_MOVE, Implies(has_move(time), Or(*(KIND(time) == k for k in KINDS))))


_EACH_MOVE: Final = "Each move is legal in the spec, and leads to the next table."


class Step(NamedTuple):
    """What is known of a move of one kind."""

    legal: Lemma
    length: Lemma
    at: Lemma
    place: Lemma


def _step(kind: int) -> Step:
    def of_the_move(time: Int, formula: Bool) -> Fact:
        return assumed(_EACH_MOVE, Implies(And(has_move(time), KIND(time) == kind), formula))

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


EXAMPLE_RULES: Final = "antic"
# From the pack in its natural order: 4S>F, 4D>T3, twelve deals and a redeal.
_EXAMPLE_MOVES: Final = (
    (TO_FOUNDATION, 14, 0),
    (TO_TABLEAU, 15, 4),
    *[(DEAL, 0, 0)] * 12,
    (REDEAL, 0, 0),
)


@cache
def give_the_example() -> None:
    """One real play with every kind of move. The kernel checks each assumption against it."""
    rules = spec_rules(canfield.PRESETS[EXAMPLE_RULES])
    first = opening(rules, lambda turn: turn, lambda card: card)
    moves = [_move_of(*parts) for parts in _EXAMPLE_MOVES]
    tables = list(accumulate(moves, lambda now, made: made.after(rules, now), initial=first))
    time, one, other = (z3.Var(place, z3.IntSort()) for place in range(3))
    values: dict[Any, Any] = {
        **{getattr(ANY_RULES, field).decl(): value for field, value in vars(rules).items()},
        RULES.single_pass.decl(): rules.single_pass,  # type: ignore[union-attr]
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
