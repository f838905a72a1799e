"""The public `review`. `tests/cli/test_after.py` has its bisection and its use of the time."""

import pickle

import pytest

from cardproof import CardproofError, Finding, canfield, review, solve

START = canfield.deal(seed=7, rules="solvitaire")
CARELESS = ["5D>F", "deal", "deal", "deal", "7D>T3", "deal", "7C>T2", "deal", "5H>F"]


def after(moves):
    state = START
    for move in moves:
        state = state.apply(move)
    return state


def test_a_review_names_the_losing_move_and_a_win_from_before_it():
    found = review(START, iter(CARELESS))
    assert (found.finding, str(found.losing_move)) == (Finding.LOSING_MOVE, "7C>T2")
    assert (found.last_winnable, found.first_lost, found.result.verdict) == (6, 7, "unwinnable")
    assert after([*CARELESS[:6], *found.missed_win]).is_won
    assert solve(after(CARELESS[:7])).verdict == "unwinnable"
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_game_with_no_mistake_has_no_losing_move():
    found = review(START, CARELESS[:6], time_limit=10**400)
    assert (found.finding, found.losing_move, found.first_lost) == ("still_winnable", None, None)
    lost = review(after(CARELESS), [])
    assert (lost.finding, lost.losing_move, lost.missed_win) == ("lost_from_start", None, ())


@pytest.mark.parametrize(
    ("start", "moves", "limits", "cause"),
    [
        (START, ["deal", "redeal"], {}, r"cannot play redeal: .* \(move 2\)"),
        (START, ["dael"], {}, "is not a move"),
        (START, "deal", {}, "is not a list of moves"),
        (canfield.View.of(START), [], {}, "needs a Canfield State"),
        (START, [], {"time_limit": "9"}, "time limit must be a positive number"),
        (START, [], {"memory_limit": 0}, "memory limit must be a positive number"),
    ],
)
def test_bad_input_is_refused_with_its_cause(start, moves, limits, cause):
    with pytest.raises(CardproofError, match=cause):
        review(start, moves, **limits)
