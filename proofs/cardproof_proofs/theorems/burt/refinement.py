"""The engine's real transition, run on unknown cards and money, against the spec.

The engine is a function, so its game is the one sequence in which each layout is what it returns
for the last. The last theorem shows that the tables of the spec's game are that sequence. The
others assume nothing of the game, so to them `table(time)` is any table.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import product
from typing import Any

import z3

from cardproof import burt
from cardproof_proofs.burt import play
from cardproof_proofs.burt.bridge import RULES, meaning
from cardproof_proofs.burt.engine import LAST_HANDS, as_specified, engine, is_refusal, layout_of
from cardproof_proofs.burt.play import is_in_play, is_played, table
from cardproof_proofs.burt.stand_ins import SymCard
from cardproof_proofs.burt.unknowns import step_in_words
from cardproof_proofs.claims import Claim, derived, theorem
from cardproof_proofs.kernel import Fact
from cardproof_proofs.symbolic import (
    Path,
    SymInt,
    explore,
    goals_for,
    on_every_path,
    term_of,
    type_name,
)
from cardproof_proofs.symbolic.facts import explained_by, prove_each
from cardproof_proofs.tactics import prove, together
from cardproof_proofs.theorems.burt.invariant import every_table_of_a_game_is_valid
from cardproof_spec.burt.cards import is_card, points
from cardproof_spec.burt.invariant import SHAPES, has_shape, of_money
from cardproof_spec.burt.play import Step, may_bet
from cardproof_spec.burt.table import (
    BET,
    BETTING,
    DEAL,
    DRAW,
    OVER,
    STAND,
    Action,
    Table,
    same_table,
)
from cardproof_spec.logic import And, Bool, Either, Iff, Implies, Int, Or


@dataclass(frozen=True)
class _Case:
    """The tables of one shape under one rule set."""

    time: Int
    rules: str
    shape: tuple[int, int, int]

    @cached_property
    def applies(self) -> Bool:
        return And(play.RULES.fair == RULES[self.rules].fair, has_shape(self.table, *self.shape))

    @property
    def table(self) -> Table:
        return table(self.time)

    @cached_property
    def layouts(self) -> list[Any]:
        return [layout_of(self.table, self.shape, last_hand) for last_hand in LAST_HANDS]


@cache
def _cases(time: Int) -> list[_Case]:
    return [_Case(time, rules, shape) for rules, shape in product(RULES, SHAPES)]


@cache
def _step(time: Int, kind: int, what: Int) -> Step:
    return Step(play.RULES, table(time), Action(kind, what))


def _premise(case: _Case, kind: int, what: Int) -> Bool:
    return And(case.applies, is_card(what) if kind == DEAL else True)


@cache
def _runs(case: _Case, kind: int, what: Int) -> list[tuple[Any, list[Path[Any]]]]:
    """Each layout of the case, and the engine's paths from it."""
    name, argument = {
        BET: ("bet", SymInt(what)),
        DEAL: ("deal", SymCard(what)),
        DRAW: ("choose", True),
        STAND: ("choose", False),
    }[kind]
    act, given = partial(engine().call, name, burt.Rules(case.rules)), [_premise(case, kind, what)]
    return [(each, [*explore(partial(act, each, argument), given)]) for each in case.layouts]


def _claims(time: Int, kinds: tuple[int, ...], what: Int) -> Iterator[Claim]:
    for kind, case in product(kinds, _cases(time)):
        step = _step(time, kind, what)
        for before, paths in _runs(case, kind, what):
            yield Claim(
                case=f"{case.rules} rules, last hand {type_name(before.last_hand)}",
                given=[_premise(case, kind, what)],
                then=goals_for(paths, partial(as_specified, step, before)),
                show=partial(step_in_words, step=step),
            )


def _proved(claims: Iterator[Claim]) -> Fact:
    """Most goals are the same with and without a last hand, and are asked once."""
    goals: dict[Any, list[Bool]] = {}
    for claim in claims:
        goals.setdefault(And(*claim.given), []).extend(claim.goals.values())
    return together(*(prove_each(*each) for each in goals.items()))


def _pictures(*kinds: int) -> Iterator[Claim]:
    return _claims(z3.Int("time"), kinds, z3.Int("what"))


@derived
def the_engine_opens_as_specified() -> Fact:
    """The engine's new table is the spec's, with no hand on record."""
    goals = on_every_path(
        partial(engine().call, "opening"),
        lambda layout: And(same_table(meaning(layout), table(0)), layout.last_hand is None),
    )
    return prove_each(True, goals.values(), lambda goal: [play.starts_new()])


@theorem
def the_engine_values_as_specified(card: Int) -> Claim:
    """The engine gives each card the spec's value."""
    code = partial(engine().call, "value", SymCard(card))
    goals = on_every_path(code, lambda result: term_of(result) == points(card))
    return Claim(given=[is_card(card)], then=goals)


@explained_by(partial(_pictures, BET))
@derived
def the_engine_bets_as_specified(time: Int, what: Int) -> Fact:
    """The engine accepts exactly the spec's bets, of any amount, and reaches the same table."""
    return _proved(_claims(time, (BET,), what))


@explained_by(partial(_pictures, DEAL))
@derived
def the_engine_deals_as_specified(time: Int, what: Int) -> Fact:
    """The engine accepts exactly the spec's cards, and reaches the same table and record."""
    return _proved(_claims(time, (DEAL,), what))


@explained_by(partial(_pictures, DRAW, STAND))
@derived
def the_engine_chooses_as_specified(time: Int, what: Int) -> Fact:
    """The engine lets the player draw or stand when the spec does, with the same result."""
    return _proved(_claims(time, (DRAW, STAND), what))


@derived
def the_engine_asks_for_cards_as_specified(time: Int) -> Fact:
    """The engine's `needs_card` is the spec's."""

    def is_right(result: object) -> Bool:
        return Iff(term_of(result), table(time).needs_card)

    return _proved(
        Claim(given=[case.applies], then=on_every_path(code, is_right, given=[case.applies]))
        for case in _cases(time)
        for code in (partial(engine().call, "needs_card", layout) for layout in case.layouts)
    )


@theorem
def max_bet_is_the_largest_bet(amount: Int) -> Iterator[Claim]:
    """The engine's `max_bet` is the largest bet that the spec takes at the table's balances.

    Once a fair game is over it takes none, and `max_bet` is 0.
    """
    now = table(0)
    waiting = Table(BETTING, now.player_bank, now.computer_bank)

    def is_largest(result: object) -> Bool:
        most = term_of(result)
        no_more = Implies(may_bet(play.RULES, waiting, amount), amount <= most)
        is_broke = And(play.RULES.fair, now.phase == OVER)
        return And(Either(is_broke, most == 0, may_bet(play.RULES, waiting, most)), no_more)

    for case in _cases(0):
        given = [case.applies, *of_money(play.RULES, now).values()]
        for layout in case.layouts:
            code = partial(engine().call, "max_bet", burt.Rules(case.rules), layout)
            goals = on_every_path(code, is_largest, given=given)
            yield Claim(case=case.rules, given=given, then=And(*goals.values()))


@derived
def the_engine_follows_the_spec_in_every_game(time: Int, what: Int) -> Fact:
    """In every game, the engine takes just the legal actions, and reaches the spec's tables."""
    chooses = the_engine_chooses_as_specified(time, what)
    by_kind = {
        BET: the_engine_bets_as_specified(time, what),
        DEAL: the_engine_deals_as_specified(time, what),
        DRAW: chooses,
        STAND: chooses,
    }

    def is_the_next_table(result: Any) -> Bool:
        return not is_refusal(result) and same_table(meaning(result), table(time + 1))

    reaches = []
    for kind, matches in by_kind.items():
        goals = (
            Implies(case.applies, And(*goals_for(paths, is_the_next_table).values()))
            for case in _cases(time)
            for _, paths in _runs(case, kind, what)
        )
        goal = Implies(is_played(time, Action(kind, what)), And(*goals))
        reaches.append(prove(goal, [matches, play.takes_a_step(time, kind, what)]))
    is_a_case = prove(
        Implies(is_in_play(time), Or(*(case.applies for case in _cases(time)))),
        [every_table_of_a_game_is_valid(time)],
    )
    return together(
        the_engine_opens_as_specified(),
        the_engine_asks_for_cards_as_specified(time),
        is_a_case,
        *dict.fromkeys(by_kind.values()),
        *reaches,
    )
