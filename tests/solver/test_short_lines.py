"""Short lines do as well as plain ones, waste no move, and are the shortest when they say so."""

from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from cardproof import canfield, solve
from cardproof.canfield import Move, State, deal
from cardproof.certificate.header import parse_header
from cardproof.solver.limits import Allowance, LimitReached
from cardproof.solver.pairs.short import shortening
from cardproof.solver.pairs.short.shortening import shortened
from cardproof.solver.review import review
from support.lengths import least_length, length, needless_moves, positions, returns
from support.positions import any_position, position, sweeps
from support.rule_sets import ORIGINAL_RULES
from support.searching import TooLarge, replayed, solve_within

DATA = Path(__file__).parents[1] / "data"


def assert_is_tight(state, moves, cards):
    assert replayed(state, moves).foundation_cards == cards
    assert not list(needless_moves(state, moves)), state
    assert not returns(state, moves), state


def use_sweeps(monkeypatch, change):
    usual = shortening.sweeps_for
    monkeypatch.setattr(shortening, "sweeps_for", lambda **kind: change(usual(**kind)))


def wander(rng, state, moves):
    line = []
    while len(line) < moves and (legal := state.legal_moves()):
        line.append(rng.choice(legal))
        state = state.apply(line[-1])
    return tuple(line)


def test_the_judge_of_lines_finds_each_fault():
    ranks = "A23456789TJQK"
    up = [[rank + suit for rank in ranks[: 11 if suit in "CH" else 13]] for suit in "CHSD"]
    state = State(foundations=up, tableau=["KH", "KC", "", ""], reserve="QH", stock="QC")

    def line(text):
        return tuple(map(Move.parse, text.split()))

    assert least_length(state, 52, 1000) == (4, 1)
    assert not list(needless_moves(state, line("QH>F deal QC>F KH>F KC>F")))
    assert list(needless_moves(state, line("QH>T2 QH>F deal QC>F KH>F KC>F"))) == [0]
    assert list(needless_moves(state, line("deal redeal QH>F"))) == [1]
    assert returns(state, line("deal redeal")) and not returns(state, line("deal QC>F"))


@pytest.mark.slow
@sweeps(1)
def test_a_short_line_is_tight_and_no_worse_under_all_rules(rng):
    verdicts = Counter()
    for rules in ORIGINAL_RULES:
        state = any_position(rng, rules)
        with suppress(TooLarge):
            plain = solve_within(state, 5000, best=True)
            short = solve_within(state, 300_000, best=True, short=True)
            assert (short.verdict, short.best_proved) == (plain.verdict, plain.best_proved)
            assert length(short.moves) <= length(plain.moves) and not plain.shortest_proved
            assert_is_tight(state, short.moves, plain.foundation_cards)
            assert not returns(state, plain.moves), state
            verdicts[short.verdict] += 1
    assert min(verdicts["winnable"], verdicts["unwinnable"]) >= 10, verdicts


@pytest.mark.slow
@sweeps(1)
def test_random_play_is_made_tight_with_no_search(rng):
    with pytest.MonkeyPatch.context() as monkeypatch:
        use_sweeps(monkeypatch, lambda usual: ())
        for rules in ORIGINAL_RULES * 3:
            state = position(rng, rules, rng.randint(8, 30))
            moves = wander(rng, state, 150)
            line = shortened(state, moves, Allowance(600, 100, None))
            assert_is_tight(state, line.moves, replayed(state, moves).foundation_cards)
            assert not line.is_shortest


@pytest.mark.slow
@pytest.mark.parametrize("width", [2, 10_000])
@sweeps(1)
def test_a_line_that_is_called_shortest_is_so(width, rng):
    """A beam of width 2 often misses the shortest line, and must then claim nothing."""
    claims = Counter()
    with pytest.MonkeyPatch.context() as monkeypatch:
        use_sweeps(monkeypatch, lambda usual: [usual[0]._replace(width=width)])
        for rules in ORIGINAL_RULES:
            state = position(rng, rules, rng.randint(6, 18))
            result = solve(state, best=True, short=True)
            claims[result.shortest_proved] += 1
            if result.shortest_proved:
                with suppress(TooLarge):
                    least = least_length(state, result.foundation_cards, 600)
                    assert length(result.moves) == least, state
                    claims["confirmed"] += 1
    assert claims[False] >= 5 if width == 2 else claims["confirmed"] >= 15, claims


@pytest.mark.parametrize("rules", ["antic", "pysol", "solvitaire"])
def test_whole_deals_get_short_and_the_same_each_time(rules):
    state = deal(seed=1, rules=rules)
    plain, short = solve(state), solve(state, short=True)
    assert_is_tight(state, short.moves, 52)
    assert length(short.moves)[0] < length(plain.moves)[0] - 5
    assert solve(state, short=True).moves == short.moves


@pytest.mark.parametrize("short", [False, True])
def test_a_line_does_not_open_by_undoing_itself(short):
    state = canfield.load(DATA / "typed-files" / "line-undoes-itself.json")
    assert not returns(state, solve(state, short=short).moves)


def test_a_won_position_needs_no_move():
    state = deal(seed=1)
    result = solve(replayed(state, solve(state).moves), short=True)
    assert result.moves == () and result.shortest_proved


@pytest.mark.parametrize("more_states", [0, 5000, 20_000])
def test_the_time_limit_cuts_the_effort_and_keeps_the_win(monkeypatch, more_states):
    state = deal(seed=1)
    last = solve(state).states + more_states

    def enforce_limits(allowance):
        if allowance.states > last:
            raise LimitReached

    monkeypatch.setattr(Allowance, "enforce_limits", enforce_limits)
    result = solve(state, short=True)
    assert result.verdict == "winnable" and not result.shortest_proved
    assert last < result.states < last + 2000
    assert_is_tight(state, result.moves, 52)


def test_the_memory_limit_cuts_the_effort_and_keeps_the_win():
    state, allowance = deal(seed=1), Allowance(600, 0.5, None)
    line = shortened(state, solve(state).moves, allowance)
    assert (allowance.states, allowance.bytes_left, line.is_shortest) == (0, 2**19, False)
    assert_is_tight(state, line.moves, 52)


def test_progress_can_cancel_the_shortening(monkeypatch):
    spent = solve(deal(seed=1)).states

    def progress(states, seconds):
        if states > spent + 1000:
            raise InterruptedError

    monkeypatch.setattr("cardproof.solver.limits._PROGRESS_SECONDS", 0)
    with pytest.raises(InterruptedError):
        solve(deal(seed=1), short=True, progress=progress)


def test_the_certificate_holds_the_short_win(tmp_path):
    state, path = deal(seed=1), tmp_path / "win"
    result = solve(state, short=True, certificate=path)
    assert result.moves != solve(state).moves
    assert parse_header(path.read_bytes())[0].moves == result.moves


def test_a_review_shortens_the_missed_win_and_the_best_line():
    start = deal(seed=1, rules="solvitaire")
    moves = wander(Random(0), start, 120)
    played = positions(start, moves)
    found = review(start, moves, time_limit=600, memory_limit=256, best=True, short=True)
    assert found.finding == "losing_move"
    assert_is_tight(played[found.last_winnable], found.missed_win, 52)
    assert_is_tight(played[-1], found.result.moves, found.result.foundation_cards)
