"""What it is for the engine to follow the spec: its real transition, run on unknown values.

The engine is a function, so its game is the one sequence in which each layout is what it returns
for the last. The claim says that the tables of the spec's game are that sequence.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import product
from typing import Any, Final, NamedTuple

from cardproof import burt
from cardproof_proofs.burt import symbols
from cardproof_proofs.burt.bridge import RULES, meaning
from cardproof_proofs.burt.engine import LAST_HANDS, as_specified, engine, is_refusal, layout_of
from cardproof_proofs.burt.stand_ins import SymCard
from cardproof_proofs.burt.symbols import is_in_play, is_played, table
from cardproof_proofs.statement import TIME, WHAT
from cardproof_proofs.symbolic import (
    Path,
    SymInt,
    explore,
    goals_for,
    on_every_path,
    term_of,
    type_name,
)
from cardproof_spec.burt.cards import is_card
from cardproof_spec.burt.invariant import SHAPES, has_shape
from cardproof_spec.burt.play import Step
from cardproof_spec.burt.table import BET, DEAL, DRAW, STAND, Action, Table, same_table
from cardproof_spec.logic import And, Bool, Iff, Implies, Int, Or

KINDS: Final = BET, DEAL, DRAW, STAND


class Goals(NamedTuple):
    """What must hold of the engine's paths in one case."""

    case: str
    premise: Bool
    goals: dict[str, Bool]


@dataclass(frozen=True)
class Case:
    """The tables of one shape under one rule set."""

    time: Int
    rules: str
    shape: tuple[int, int, int]

    @cached_property
    def applies(self) -> Bool:
        return And(symbols.RULES.fair == RULES[self.rules].fair, has_shape(self.table, *self.shape))

    @property
    def table(self) -> Table:
        return table(self.time)

    @cached_property
    def layouts(self) -> list[Any]:
        return [layout_of(self.table, self.shape, last_hand) for last_hand in LAST_HANDS]


@cache
def cases(time: Int) -> list[Case]:
    return [Case(time, rules, shape) for rules, shape in product(RULES, SHAPES)]


@cache
def step_at(time: Int, kind: int, what: Int) -> Step:
    return Step(symbols.RULES, table(time), Action(kind, what))


def _premise(case: Case, kind: int, what: Int) -> Bool:
    return And(case.applies, is_card(what) if kind == DEAL else True)


@cache
def _runs(case: Case, kind: int, what: Int) -> list[tuple[Any, list[Path[Any]]]]:
    """Each layout of the case, and the engine's paths from it."""
    name, argument = {
        BET: ("bet", SymInt(what)),
        DEAL: ("deal", SymCard(what)),
        DRAW: ("choose", True),
        STAND: ("choose", False),
    }[kind]
    act, given = partial(engine().call, name, burt.Rules(case.rules)), [_premise(case, kind, what)]
    return [(each, [*explore(partial(act, each, argument), given)]) for each in case.layouts]


def acts_as_specified(time: Int, kind: int, what: Int) -> Iterator[Goals]:
    for case in cases(time):
        for before, paths in _runs(case, kind, what):
            yield Goals(
                f"{case.rules} rules, last hand {type_name(before.last_hand)}",
                _premise(case, kind, what),
                goals_for(paths, partial(as_specified, step_at(time, kind, what), before)),
            )


def asks_as_specified(time: Int) -> Iterator[Goals]:
    def is_right(result: object) -> Bool:
        return Iff(term_of(result), table(time).needs_card)

    for case in cases(time):
        for code in (partial(engine().call, "needs_card", layout) for layout in case.layouts):
            yield Goals("", case.applies, on_every_path(code, is_right, given=[case.applies]))


def opens_as_specified() -> dict[str, Bool]:
    return on_every_path(
        partial(engine().call, "opening"),
        lambda layout: And(same_table(meaning(layout), table(0)), layout.last_hand is None),
    )


def reaches_the_next_table(time: Int, kind: int, what: Int) -> Bool:
    def is_the_next_table(result: Any) -> Bool:
        return not is_refusal(result) and same_table(meaning(result), table(time + 1))

    goals = (
        Implies(case.applies, And(*goals_for(paths, is_the_next_table).values()))
        for case in cases(time)
        for _, paths in _runs(case, kind, what)
    )
    return Implies(is_played(time, Action(kind, what)), And(*goals))


def is_a_case(time: Int) -> Bool:
    return Implies(is_in_play(time), Or(*(case.applies for case in cases(time))))


@cache
def follows_the_spec() -> Bool:
    acts = (each for kind in KINDS for each in acts_as_specified(TIME, kind, WHAT))
    return And(
        *opens_as_specified().values(),
        is_a_case(TIME),
        *(Implies(it.premise, And(*it.goals.values())) for it in (*asks_as_specified(TIME), *acts)),
        *(reaches_the_next_table(TIME, kind, WHAT) for kind in KINDS),
    )
