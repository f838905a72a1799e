"""A search on several cores finds what one core finds, and ends as cleanly."""

import _thread
import gc
import sys
import threading
from collections import Counter
from dataclasses import replace
from itertools import count, islice
from random import Random

import pytest

from cardproof.canfield import deal
from cardproof.solver import turns
from cardproof.solver.api import searches_for, solve_without
from cardproof.solver.limits import Allowance, LimitReached
from cardproof.solver.methods import METHODS
from cardproof.solver.portfolio import Portfolio
from cardproof.solver.search import runs
from support.rule_sets import ORIGINAL_RULES, suits_rules
from support.searching import TooLarge, replayed, solve_within

# No hunt can win this deal, and with no reduction the exact search outlasts any test.
_ENDLESS = deal(seed=14, rules="antic-draw1")
_REDUCTIONS = METHODS.keys() - {"novelty", "beam"}
_SLOWER = "antic-draw1", "classic", "rainfall", "chameleon"
_RULE_SETS = {
    "pairs": ORIGINAL_RULES,
    "suits": [suits_rules(Random(seed)) for seed in range(96)],
}
either_games = pytest.mark.parametrize("rule_sets", _RULE_SETS.values(), ids=_RULE_SETS)


@pytest.fixture
def workers(monkeypatch):
    """The other threads that have taken a turn. All must have ended when the test does."""
    threads, take_turn = set(), turns.Lane.take_turn

    def noted(*arguments, **options):
        if threading.current_thread() is not threading.main_thread():
            threads.add(threading.current_thread())
        return take_turn(*arguments, **options)

    monkeypatch.setattr(turns.Lane, "take_turn", noted)
    yield threads
    assert threads and not any(thread.is_alive() for thread in threads)


def is_alike_on_three_cores(state, budget, workers, **options):
    """False if the deal is too hard, or too easy to be given threads. It fails on a difference."""
    try:
        alone = solve_within(state, budget, **options)
    except TooLarge:
        return False
    if alone.states <= turns._HARD_STATES:
        return False
    before = len(workers)
    shared = solve_within(state, 100 * budget, jobs=3, **options)
    assert replace(shared, states=alone.states, seconds=alone.seconds) == alone, state
    return alone.verdict if len(workers) > before else False


@pytest.mark.parametrize(
    "rules", ["antic", *(pytest.param(name, marks=pytest.mark.slow) for name in _SLOWER)]
)
def test_hard_deals_get_the_same_verdict_and_line(rules, workers):
    deals = (deal(seed=seed, rules=rules) for seed in range(1, 500))
    options = {"without": ["lookahead", "knots"]} if rules == "classic" else {}
    compared = (is_alike_on_three_cores(each, 400_000, workers, **options) for each in deals)
    assert len(list(islice(filter(None, compared), 2))) == 2


@pytest.mark.slow
@pytest.mark.parametrize("best", [False, True])
@either_games
def test_so_do_deals_under_any_rules_with_threads_from_the_start(
    rule_sets, best, workers, monkeypatch
):
    monkeypatch.setattr(turns, "_HARD_STATES", -1)
    monkeypatch.setattr(turns, "_LONG_TURN", 2)
    monkeypatch.setattr(runs, "SLICE", 16)  # or most would end in the first turn, which has none
    verdicts = Counter(
        is_alike_on_three_cores(deal(seed=seed, rules=rules), 30_000, workers, best=best)
        for seed, rules in enumerate(rule_sets)
    )
    assert min(verdicts["winnable"], verdicts["unwinnable"]) >= 15


def test_running_out_of_time_on_a_thread_gives_unknown_and_a_line(workers, monkeypatch):
    monkeypatch.setattr(Allowance, "seconds", property(lambda self: self.states / 100_000))
    result = solve_without(_ENDLESS, _REDUCTIONS, time_limit=2, jobs=3)
    assert (result.verdict, result.method) == ("unknown", "time limit")
    assert replayed(_ENDLESS, result.moves).foundation_cards == result.foundation_cards


def test_progress_is_called_on_the_callers_thread_and_its_exception_cancels(workers):
    callers = set()

    def progress(states, seconds):
        callers.add(threading.current_thread())
        if workers:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        solve_without(_ENDLESS, _REDUCTIONS, progress=progress, jobs=3)
    assert callers == {threading.current_thread()}


def test_ctrl_c_ends_a_search_while_its_threads_are_at_work(workers, monkeypatch):
    checks = count()

    def interrupt_once(allowance):
        if threading.current_thread() in workers and next(checks) == 200:
            _thread.interrupt_main()

    monkeypatch.setattr(Allowance, "enforce_limits", interrupt_once)
    with pytest.raises(KeyboardInterrupt):
        solve_without(_ENDLESS, _REDUCTIONS, jobs=3, memory_limit=256)


@pytest.mark.parametrize("jobs", [1, 3])
@pytest.mark.parametrize("megabytes", [0.1, 0.2, 0.3, 1, 256])
@either_games
def test_all_memory_is_given_back_but_the_evidence(rule_sets, jobs, megabytes, monkeypatch):
    def run_out_of_time(allowance):
        if allowance.states > 10_000:
            raise LimitReached

    def noted(*arguments, take=Allowance.take, **options):
        blocks.append((block := take(*arguments, **options)).obj)
        return block

    monkeypatch.setattr(turns, "_HARD_STATES", 1000)
    monkeypatch.setattr(turns, "_LONG_TURN", 2)
    monkeypatch.setattr(Allowance, "enforce_limits", run_out_of_time)
    monkeypatch.setattr(Allowance, "take", noted)
    blocks, verdicts = [], set()
    for seed, rules in enumerate(rule_sets[::3]):
        allowance = Allowance(float("inf"), megabytes, None)
        whole = allowance.bytes_left
        state = deal(seed=seed, rules=rules)
        searches = searches_for(state, allowance, METHODS.keys())
        portfolio = Portfolio(searches, state.foundation_cards, allowance, jobs)
        portfolio.run(best=seed % 2 == 0)
        kept = portfolio.refutation.nbytes if portfolio.refutation else 0
        assert allowance.bytes_left + kept == whole, (seed, rules)
        verdicts.add(portfolio.verdict)
    del portfolio, searches
    gc.collect()
    for block in blocks:  # either raises while a view of the block is alive
        block.clear() if isinstance(block, bytearray) else block.close()
    assert len(verdicts) >= 2


def test_one_core_needs_no_pool_since_none_can_start_once_the_main_thread_has_ended(monkeypatch):
    monkeypatch.setattr(turns, "_HARD_STATES", -1)
    monkeypatch.setitem(sys.modules, "concurrent.futures", None)
    assert solve_without(deal(seed=1), ()).verdict == "winnable"


def test_a_level_that_does_not_fit_leaves_its_memory_to_the_exact_search():
    assert solve_without(deal(seed=11, rules="rainbow"), (), memory_limit=2).verdict != "unknown"
