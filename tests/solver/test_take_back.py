"""Wins come from the fast games, and a loss only from a game in which cards come back."""

import pytest

from cardproof import check, solve
from cardproof.canfield import PRESETS, deal
from cardproof.certificate.reductions import Games, Reduction, applicable
from support.positions import NEEDS_TAKE_BACK, position, sweeps
from support.searching import replayed


def test_a_position_that_needs_it_is_won():
    assert solve(NEEDS_TAKE_BACK.with_rules("any-run")).verdict == "unwinnable"
    for short in False, True:
        result = solve(NEEDS_TAKE_BACK, short=short)
        assert replayed(NEEDS_TAKE_BACK, result.moves).is_won and not result.shortest_proved


def test_a_usual_win_is_that_of_the_fast_games():
    ours, fast = (solve(deal(seed=2, rules=rules)) for rules in ("aisleriot", "any-run"))
    assert (ours.verdict, ours.moves, ours.states) == ("winnable", fast.moves, fast.states)


@pytest.mark.parametrize("limit", [300, 9000], ids=["in the fast games", "after their loss"])
def test_a_limit_gives_unknown_and_no_certificate(limit, tmp_path):
    state = deal(seed=100 if limit == 300 else 267, rules="aisleriot")
    result = solve(state, state_limit=limit, best=True, certificate=tmp_path / "loss")
    assert (result.verdict, result.best_proved) == ("unknown", False)
    assert not (tmp_path / "loss").exists()
    assert replayed(state, result.moves).foundation_cards == result.foundation_cards


def test_only_what_is_proved_for_it_applies():
    assert not applicable(PRESETS["aisleriot"], Games.PAIRS)
    assert Reduction.RANK_DIGGING not in applicable(PRESETS["aisleriot"], Games.SUITS)


@sweeps(1)
def test_it_never_pays_less_and_at_times_pays_more(tmp_path_factory, rng):
    path, gains = tmp_path_factory.mktemp("payouts") / "c", []
    for _ in range(150):
        state = position(rng, PRESETS["aisleriot"], rng.randint(14, 24))
        best = solve(state, best=True, certificate=path)
        assert check(path).holds and check(path).at_most == best.foundation_cards
        kept_up = solve(state.with_rules("any-run"), best=True)
        gains.append(best.foundation_cards - kept_up.foundation_cards)
    assert min(gains) == 0 < max(gains)
