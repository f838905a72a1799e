"""`solve` against a plain search, against itself with methods off, and against other programs."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest

from cardproof import CardproofError, solve
from cardproof.canfield import State, deal
from cardproof.solver.api import solve_without
from cardproof.solver.methods import METHODS
from cardproof.solver.pairs.games import LayoutGame
from support.positions import position, sweeps
from support.reference import known
from support.rule_sets import ORIGINAL_RULES, PRESETS_WITH_VERDICTS, SUITS_PRESETS
from support.searching import TooLarge, most_cards_by_plain_search, refutes, replayed, solve_within


def assert_best_is(result, state, cards):
    assert result.verdict == ("winnable" if cards == 52 else "unwinnable"), state
    assert (result.foundation_cards, result.best_proved) == (cards, True), state
    assert replayed(state, result.moves).foundation_cards == cards


@pytest.mark.slow
@sweeps(2)
def test_a_plain_search_agrees_on_verdict_and_payout(rng):
    verdicts = Counter()
    for rules in ORIGINAL_RULES:
        state = position(rng, rules, rng.randint(10, 28), longest=rng.choice((1, 3, 14)))
        try:
            cards = most_cards_by_plain_search(state, budget=400)
        except TooLarge:
            continue
        assert_best_is(solve(state, best=True), state, cards)
        verdicts[solve(state).verdict == "winnable", cards == 52] += 1
    assert verdicts.keys() == {(True, True), (False, False)}
    assert min(verdicts.values()) >= 18 and verdicts.total() >= 70


@sweeps(1)
def test_no_method_changes_a_verdict_or_a_payout(rng):
    verdicts = Counter()
    for rules in ORIGINAL_RULES:
        state = position(rng, rules, rng.randint(20, 40))
        try:
            refutes(state, LayoutGame, plays_safe=False, uses_reach=False)
        except TooLarge:
            continue
        plain = solve_without(state, METHODS, best=True)
        verdicts[plain.verdict] += 1
        for off in (), *([name] for name in METHODS):
            assert_best_is(solve_without(state, off, best=True), state, plain.foundation_cards)
    assert min(verdicts["winnable"], verdicts["unwinnable"]) >= 15 and verdicts.total() >= 75


@pytest.mark.parametrize("name", METHODS)
def test_whole_deals_keep_their_verdicts_without_a_method(name):
    for rules in "solvitaire", "solvitaire-strict":
        for row in known(rules, "winnable")[:4] + _counted_losses(rules)[:4]:
            assert solve_without(row.state, [name]).verdict == row.verdict, row


def test_an_unknown_method_is_refused():
    with pytest.raises(CardproofError, match=r"no method is named .*luck"):
        solve_without(deal(seed=1), ["luck"])


@pytest.mark.parametrize("rules", PRESETS_WITH_VERDICTS)
def test_nine_in_ten_known_verdicts_and_payouts_are_reached_within_a_budget(rules):
    rows, decided = known(rules, "winnable")[:40] + known(rules, "unwinnable")[:40], 0
    for row in rows:
        with suppress(TooLarge):
            result = solve_within(row.state, 100_000, best=row.cards is not None)
            assert result.verdict == row.verdict, row
            if row.cards is not None:
                assert_best_is(result, row.state, row.cards)
            decided += 1
    assert decided >= 0.9 * len(rows) > 25


@pytest.mark.parametrize(
    "tempting",
    [
        pytest.param(
            {
                "cards": (0, 13, 13, 0),
                "tableau": ["2D AC", "5C", "7C", "9C"],
                "reserve": "8D 8C 7D 6C 5D 4D 4C 3D 3C 2C AD 6D KD",
                "waste": "9D",
                "stock": "KC QC JC TC QD JD TD",
                "losing": "AC>F",
            },
            id="a base card",
        ),
        pytest.param(
            {
                "cards": (10, 10, 7, 13),
                "tableau": ["QS", "9S", "KS", "KC"],
                "reserve": "QC JH KH JS",
                "waste": "JC",
                "stock": "TS 8S QH",
                "losing": "JC>F",
            },
            id="the top of the waste",
        ),
    ],
)
def test_a_move_that_only_looks_safe_is_not_forced(tempting):
    piles = {name: tempting[name] for name in ("tableau", "reserve", "waste", "stock")}
    foundations = [
        [rank + suit for rank in "A23456789TJQK"[:cards]]
        for suit, cards in zip("CHSD", tempting["cards"], strict=True)
    ]
    state = State(foundations=foundations, **piles)
    assert solve(state).verdict == "winnable"
    assert solve(state.apply(tempting["losing"])).verdict == "unwinnable"


@pytest.mark.slow
@pytest.mark.parametrize("rules", [*PRESETS_WITH_VERDICTS, *SUITS_PRESETS])
def test_the_same_position_gives_the_same_result(rules):
    rows = known(rules, "winnable")[:3] + _counted_losses(rules)[:3]
    for state in [row.state for row in rows] or [deal(seed=38, rules=rules)]:
        first, second = (
            replace(solve(state, best=bool(rows), short=not rows, **limits), seconds=0)
            for limits in ({}, {"time_limit": 600, "progress": lambda states, seconds: None})
        )
        assert first == second, state


def _counted_losses(rules):
    return [row for row in known(rules, "unwinnable") if row.cards is not None]
