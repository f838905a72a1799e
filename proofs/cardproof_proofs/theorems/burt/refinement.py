"""The engine's real transition does what the spec says. `burt.following` states the goals.

Only the last theorem assumes anything of the game, so to the others `table(time)` is any table.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import z3

from cardproof import burt
from cardproof_proofs.burt import following, play
from cardproof_proofs.burt.engine import engine
from cardproof_proofs.burt.following import Goals, acts_as_specified, cases
from cardproof_proofs.burt.stand_ins import SymCard
from cardproof_proofs.burt.symbols import RULES, table
from cardproof_proofs.burt.unknowns import step_in_words
from cardproof_proofs.logic.claims import Claim, derived, theorem
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import prove, together
from cardproof_proofs.symbolic import on_every_path, term_of
from cardproof_proofs.symbolic.facts import explained_by, prove_each
from cardproof_proofs.theorems.burt.invariant import every_table_of_a_game_is_valid
from cardproof_spec.burt.cards import is_card, points
from cardproof_spec.burt.invariant import of_money
from cardproof_spec.burt.play import may_bet
from cardproof_spec.burt.table import BET, BETTING, DEAL, DRAW, OVER, STAND, Table
from cardproof_spec.logic import And, Bool, Either, Implies, Int


def _proved(claims: Iterable[Goals]) -> Fact:
    """Most goals are the same with and without a last hand, and are asked once."""
    goals: dict[Any, list[Bool]] = {}
    for claim in claims:
        goals.setdefault(claim.premise, []).extend(claim.goals.values())
    return together(*(prove_each(*each) for each in goals.items()))


def _pictures(*kinds: int) -> Iterator[Claim]:
    time, what = z3.Ints("time what")
    for kind in kinds:
        show = partial(step_in_words, step=following.step_at(time, kind, what))
        for case, premise, goals in acts_as_specified(time, kind, what):
            yield Claim(case=case, given=[premise], then=goals, show=show)


@derived
def the_engine_opens_as_specified() -> Fact:
    """The engine's new table is the spec's, with no hand on record."""
    goals = following.opens_as_specified()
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
    return _proved(acts_as_specified(time, BET, what))


@explained_by(partial(_pictures, DEAL))
@derived
def the_engine_deals_as_specified(time: Int, what: Int) -> Fact:
    """The engine accepts exactly the spec's cards, and reaches the same table and record."""
    return _proved(acts_as_specified(time, DEAL, what))


@explained_by(partial(_pictures, DRAW, STAND))
@derived
def the_engine_chooses_as_specified(time: Int, what: Int) -> Fact:
    """The engine lets the player draw or stand when the spec does, with the same result."""
    return _proved([*acts_as_specified(time, DRAW, what), *acts_as_specified(time, STAND, what)])


@derived
def the_engine_asks_for_cards_as_specified(time: Int) -> Fact:
    """The engine's `needs_card` is the spec's."""
    return _proved(following.asks_as_specified(time))


@theorem
def max_bet_is_the_largest_bet(amount: Int) -> Iterator[Claim]:
    """The engine's `max_bet` is the largest bet that the spec takes at the table's balances.

    Once a fair game is over it takes none, and `max_bet` is 0.
    """
    now = table(0)
    waiting = Table(BETTING, now.player_bank, now.computer_bank)

    def is_largest(result: object) -> Bool:
        most = term_of(result)
        no_more = Implies(may_bet(RULES, waiting, amount), amount <= most)
        is_broke = And(RULES.fair, now.phase == OVER)
        return And(Either(is_broke, most == 0, may_bet(RULES, waiting, most)), no_more)

    for case in cases(0):
        given = [case.applies, *of_money(RULES, now).values()]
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
    reaches = [
        prove(
            following.reaches_the_next_table(time, kind, what),
            [matches, play.takes_a_step(time, kind, what)],
        )
        for kind, matches in by_kind.items()
    ]
    return prove(
        following.follows_the_spec(),
        [
            the_engine_opens_as_specified(),
            the_engine_asks_for_cards_as_specified(time),
            prove(following.is_a_case(time), [every_table_of_a_game_is_valid(time)]),
            *dict.fromkeys(by_kind.values()),
            *reaches,
        ],
    )
