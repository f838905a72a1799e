"""A fair review blames a move only for what could have been known."""

import pickle
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from cardproof import CardproofError, advise, review, solve
from cardproof.canfield import PRESETS, State, View, deal
from cardproof.canfield.formats.typed.move_list import parse_moves
from cardproof.canfield.state import after_moves
from cardproof.player.games import play_game, turns
from cardproof.reviewing import foresight, samples
from cardproof.reviewing.reasons import _harms
from support.following import reshuffled
from support.laid_out import position
from support.positions import NEEDS_TAKE_BACK, sweeps

GAMES = Path(__file__).parents[1] / "data" / "games"


def recorded(name):
    return [listed.instruction for listed in parse_moves((GAMES / name).read_text())]


def mistakes(found):
    return [note for note in found.notes if note.kind == "mistake"]


def careless_game(rng, start, moves):
    """Mostly cards moved at random."""
    state, played = start, []
    while len(played) < moves and (legal := state.legal_moves()):
        played.append(rng.choice(legal))
        state = state.apply(played[-1])
    return played


def test_a_move_that_nothing_spoke_against_is_bad_luck():
    start, moves = deal(seed=7, rules="solvitaire"), recorded("solvitaire-7-unlucky.txt")
    found = review(start, moves, fair=True)
    note = next(note for note in found.notes if note.number == 7)
    assert (found.first_lost, note.kind, note.move) == (7, "bad_luck", moves[6])
    assert after_moves(start, [*moves[:6], *note.better]).is_won
    assert note.cost == 450 - solve(after_moves(start, moves), best=True).net


def test_a_move_that_loses_however_the_cards_lie_is_a_mistake():
    """Release 0.2.0 advised this game, and its last move."""
    start, moves = deal(seed=3, rules="classic"), recorded("classic-3-all-advised.txt")
    (note,) = mistakes(review(start, moves, fair=True))
    orders = [View.of(start, moves[:79]).sample(seed=seed) for seed in range(50)]
    assert note.number == 80
    assert all(solve(state.apply(note.move)).verdict == "unwinnable" for state in orders)
    assert any(solve(after_moves(state, note.better)).verdict == "winnable" for state in orders)


def test_money_thrown_away_in_a_lost_deal_is_a_mistake_with_its_reason():
    start, moves = deal(seed=5, rules="casino"), recorded("casino-5-costly-deal.txt")
    found = review(start, moves, fair=True)
    (note,) = found.notes
    assert (found.finding, note.number, note.kind) == ("lost_from_start", 8, "mistake")
    assert note.better == advise(View.of(start, moves[:7])).moves and note.cost > 5
    assert note.reason.startswith("It passes over KH")
    assert len(found.chances) == 9 and found.chances[0] == advise(View.of(start)).win_chance
    assert pickle.loads(pickle.dumps(found)) == found


def test_only_a_fair_review_has_chances_and_notes():
    found = review(deal(seed=5, rules="casino"), recorded("casino-5-costly-deal.txt"))
    assert found.chances == found.notes == ()
    with pytest.raises(CardproofError, match='sees is "all" or "top", not \'some\''):
        review(deal(seed=5), [], fair=True, sees="some")


@pytest.mark.parametrize(
    ("rules", "taken", "sees"),
    [
        ("solvitaire", None, "all"),
        ("solvitaire", 1, "all"),
        ("classic", None, "top"),
        ("antic", None, "all"),
        ("casino", 1, "all"),
        ("rainfall", 2, "all"),
    ],
)
def test_a_game_played_on_advice_has_no_mistake(rules, taken, sees):
    start = deal(seed=11, rules=rules)
    played = turns(start, lambda view: (advise(view).moves[:taken], None), sees)
    moves = [move for _, line, _ in played for move in line]
    found = review(start, moves, fair=True, sees=sees, state_limit=200_000)
    assert not mistakes(found) and len(found.chances) == len(moves) + 1
    assert found.chances[-1] == after_moves(start, moves).is_won


@cache
def losing_move_with_all_known():
    for seed in range(1, 40):
        start = deal(seed=seed, rules="solvitaire")
        moves = play_game(start).moves
        for count, state in enumerate(accumulate(moves, State.apply, initial=start)):
            is_known = len(state.reserve) <= 2 and not View.of(start, moves[:count]).unseen
            if is_known and solve(state).verdict == "winnable":
                for move in state.legal_moves():
                    if solve(state.apply(move)).verdict == "unwinnable":
                        return start, [*moves[:count], move]
    raise AssertionError("no game has one")


def test_a_losing_move_with_nothing_unseen_is_a_mistake():
    start, moves = losing_move_with_all_known()
    found = review(start, moves, fair=True)
    (note,) = mistakes(found)
    assert (note.number, found.chances[-2:]) == (len(moves), (1, 0))
    assert after_moves(start, [*moves[:-1], *note.better]).is_won
    assert "Every card was known, and the better line wins." in note.reason


def judgements_before_and_after_a_reshuffle(rng, rules):
    start = deal(seed=rng.randrange(2**32), rules=rules)
    looked = ["deal"] * 12 * (rules.passes is None)
    moves = [*looked, *careless_game(rng, after_moves(start, list(map(parse, looked))), 14)]
    other = reshuffled(rng, start, View.of(start, moves).unseen)
    both = (review(each, moves, fair=True, state_limit=20_000) for each in (start, other))
    return [(found.chances, mistakes(found)) for found in both]


def parse(text):
    return parse_moves(text)[0].instruction


@sweeps(6)
def test_reshuffling_the_unseen_cards_changes_no_chance_and_no_mistake(rng):
    rules = PRESETS[rng.choice(["solvitaire", "classic", "antic", "casino", "rainfall"])]
    before, after = judgements_before_and_after_a_reshuffle(rng, rules)
    assert before == after


def test_a_mistake_depends_on_no_later_card_and_careless_play_has_some():
    found = 0
    for seed in range(4):
        rng, start = Random(seed), deal(seed=seed, rules="solvitaire")
        moves = [parse("deal")] * 12
        moves += careless_game(rng, after_moves(start, moves), 25)
        for note in mistakes(review(start, moves, fair=True)):
            other = reshuffled(rng, start, View.of(start, moves[: note.number - 1]).unseen)
            assert note in review(other, moves[: note.number], fair=True).notes
            found += 1
    assert found


def test_a_trial_that_runs_out_of_positions_is_no_evidence(monkeypatch):
    view = View.of(deal(seed=7), ["deal"] * 12)
    advice, move = advise(view), view.legal_moves()[-1]
    outcomes = iter([True] * 60 + [None] * 60)
    monkeypatch.setattr(samples, "trial", lambda *_: SimpleNamespace(succeeds=next(outcomes)))
    assert not samples.compared(view, advice, move).is_clear


def test_a_very_long_game_is_judged_only_so_far(monkeypatch):
    monkeypatch.setattr(foresight, "MOST_VIEWS", 3)
    found = review(deal(seed=5, rules="casino"), ["deal"] * 20, fair=True)
    assert 1 < len(found.chances) < 21
    assert all(note.number < len(found.chances) for note in found.notes)


@pytest.mark.parametrize(
    ("piles", "move", "better", "words"),
    [
        (("7C", "9H", "8S", "8C"), "8S>T2", ["8C>T2"], "It covers 9H, on which 8C was to go."),
        (("7C", "9H", "8S", "9D"), "8S>T2", ["8S>T4"], "It sends 8S to the wrong place"),
    ],
)
def test_a_reason_names_what_the_better_line_loses(piles, move, better, words):
    state = position(*piles, reserve="4C 4S 5D")
    assert next(_harms(state, parse(move), list(map(parse, better)))).startswith(words)


def test_a_game_in_which_cards_came_back_is_reviewed():
    start = deal(seed=2, rules="aisleriot")
    moves = careless_game(Random(3), start, 60)
    states = list(accumulate(moves, State.apply, initial=start))
    assert any(after.net < before.net for before, after in pairwise(states))
    found = review(start, moves, fair=True, state_limit=100_000)
    assert len(found.chances) == len(states) and found.last_winnable is not None


def test_no_move_is_blamed_for_what_taking_a_card_back_mends():
    """The last move sends up a king that the advice builds with, and that can come down again."""
    moves = parse_moves(
        "deal x12, redeal, deal x5, 7D>T1, deal x6, AD>T4, deal, QC>F, redeal, deal x5, KC>F"
    )
    played = [listed.instruction for listed in moves]
    for rules, is_blamed in ("any-run", True), ("aisleriot", False):
        found = review(deal(seed=32, rules=rules), played, fair=True)
        assert (len(played) in [note.number for note in mistakes(found)]) == is_blamed
    win = solve(NEEDS_TAKE_BACK, short=True).moves
    assert not mistakes(review(NEEDS_TAKE_BACK, win, fair=True))
