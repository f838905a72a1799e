"""The suits games against the reference data, and a search of the engine that prunes nothing."""

import json
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest

from cardproof import check, solve
from cardproof.canfield import Rules, State, deal
from cardproof.solver.api import solve_without
from cardproof.solver.methods import METHODS
from support.forging import FAMILY_THEOREM, LOSS_THEOREM
from support.lengths import length
from support.positions import any_position, position, sweeps
from support.reference import known
from support.rule_sets import suits_rules
from support.searching import TooLarge, most_cards_by_plain_search, replayed, solve_within

_LINES = (Path(__file__).parents[1] / "data/family/verdicts.jsonl").read_text().splitlines()
ROWS = list(map(json.loads, _LINES))


def state_of(row):
    piles = {name: row[name] for name in ("foundations", "tableau", "reserve", "stock")}
    return State(**piles, rules=row["game"])


@pytest.mark.parametrize("row", ROWS, ids=[f"{row['game']}-{n}" for n, row in enumerate(ROWS)])
def test_each_reference_position_pays_what_the_data_say(row, tmp_path):
    state, path = state_of(row), tmp_path / "best.cert"
    result = solve_within(state, 20_000_000, best=True, certificate=path)
    assert (result.foundation_cards, result.best_proved) == (row["most_cards"], True)
    finding = check(path)
    assert finding.holds and finding.theorem and finding.at_most == row["most_cards"]


def small_position(rng, rules, cards_left):
    """A position that a plain search can finish, and its most foundation cards."""
    while True:
        state = position(rng, rules, rng.randint(*cards_left))
        with suppress(TooLarge):
            return state, most_cards_by_plain_search(state, 1500)


def assert_solved(state, most, path, without=()):
    plain = solve_within(state, 200_000, without=without, certificate=path)
    assert plain.verdict == ("winnable" if most == 52 else "unwinnable")
    assert check(path).theorem
    best = solve_within(state, 200_000, without=without, best=True, certificate=path)
    assert (best.foundation_cards, best.best_proved) == (most, True)
    assert check(path).holds and check(path).at_most == most


@pytest.mark.slow
@sweeps(40)
def test_verdicts_and_payouts_agree_with_a_plain_search(tmp_path_factory, rng):
    state, most = small_position(rng, suits_rules(rng), (10, 30))
    without = [name for name in METHODS if rng.random() < 0.2]
    assert_solved(state, most, tmp_path_factory.mktemp("any") / "c", without)


@pytest.mark.slow
@sweeps(40)
def test_counting_and_digging_agree_with_a_plain_search(tmp_path_factory, rng):
    rules = suits_rules(
        rng, take_back=False, build="any", passes=rng.choice((1, 1, 2)), piles=rng.choice((3, 3, 4))
    )
    state, most = small_position(rng, rules, (10, 32))
    assert_solved(state, most, tmp_path_factory.mktemp("counted") / "c")


@pytest.mark.slow
@pytest.mark.parametrize("field", [{"take_back": True}, {"draw": 2}, {"reserve_size": 4}], ids=str)
@sweeps(25)
def test_each_of_these_rules_agrees_with_a_plain_search(tmp_path_factory, field, rng):
    state, most = small_position(rng, suits_rules(rng, **field), (8, 40))
    assert_solved(state, most, tmp_path_factory.mktemp("rule") / "c")


@sweeps(1)
def test_every_verdict_on_any_position_is_certified(tmp_path_factory, rng):
    path, certified = tmp_path_factory.mktemp("long") / "c", Counter()
    for _ in range(40):
        state = any_position(rng, suits_rules(rng))
        with suppress(TooLarge):
            result = solve_within(state, 30_000, certificate=path)
            finding = check(path)
            assert finding.theorem and (finding.verdict, finding.state) == (result.verdict, state)
            certified[result.verdict] += 1
    assert min(certified["winnable"], certified["unwinnable"]) >= 5


@pytest.mark.parametrize(
    ("rules", "seed", "theorem", "relies_on"),
    [
        ("storehouse", 2, FAMILY_THEOREM, "reach"),
        ("chameleon", 5, FAMILY_THEOREM, "rank-digging"),
        ("rainbow", 11, FAMILY_THEOREM, "counting"),
        ("rainfall", 25, FAMILY_THEOREM, "twin-counting"),
        ("aisleriot", 29, FAMILY_THEOREM, "twin-counting"),
        ("rainfall", 256, LOSS_THEOREM, "at-hand"),
        ("superior", known("antic", "unwinnable")[0].seed, LOSS_THEOREM, "stock-closure"),
    ],
)
def test_a_lost_deal_of_each_preset_is_under_a_theorem(rules, seed, theorem, relies_on, tmp_path):
    state, path = deal(seed=seed, rules=rules), tmp_path / "loss.cert"
    assert solve(state, certificate=path).verdict == "unwinnable"
    finding = check(path)
    assert (finding.theorem, finding.state) == (theorem, state) and relies_on in finding.reductions
    assert json.loads(path.read_bytes().partition(b"\n")[0])["version"] == 3


def test_an_open_reserve_changes_no_answer():
    seen, hidden = (solve(deal(seed=3, rules=rules)) for rules in ("superior", "antic"))
    assert (seen.moves, seen.states) == (hidden.moves, hidden.states)


def test_a_win_that_needs_more_passes_is_no_win():
    state = deal(seed=3, rules=Rules(passes=2, autofill=True))
    assert solve(state.with_rules("pysol")).verdict == "winnable"
    assert solve(state).verdict == "unwinnable"


@pytest.mark.parametrize(
    ("limits", "method"), [({"time_limit": 1e-9}, "time"), ({"memory_limit": 0.5}, "memory")]
)
def test_a_limit_gives_unknown(limits, method):
    result = solve(deal(seed=35, rules="chameleon"), **limits)
    assert (result.verdict, result.method) == ("unknown", f"{method} limit")


@pytest.mark.parametrize(("rules", "seed"), [("rainfall", 2), ("rainbow", 1), ("storehouse", 1)])
def test_a_short_line_is_shorter_and_still_wins(rules, seed):
    state = deal(seed=seed, rules=rules)
    plain, short = solve(state), solve(state, short=True)
    assert replayed(state, short.moves).is_won and length(short.moves) < length(plain.moves)
    assert not short.shortest_proved


@sweeps(40)
def test_a_line_called_shortest_has_only_moves_that_every_line_needs(rng):
    state = position(rng, suits_rules(rng), rng.randint(2, 14))
    result = solve_without(state, (), best=True, short=True)
    assert replayed(state, result.moves).foundation_cards == result.foundation_cards
    if result.shortest_proved:
        kinds = [move.kind for move in result.moves]
        assert set(kinds) <= {"foundation", "deal"}
        assert (kinds.count("deal") - 1) * state.rules.draw < len(state.stock)
