"""A search that is cut short says `unknown`, and can be cancelled."""

import math
import signal
import subprocess
import sys
from collections import Counter
from itertools import product

import pytest

from cardproof import CardproofError, solve
from cardproof.canfield import deal
from cardproof.solver.api import solve_without
from cardproof.solver.limits import Allowance, LimitReached
from cardproof.solver.methods import METHODS
from support.reference import known
from support.searching import replayed

# With every method off, this deal outlasts any test, however well the methods are tuned.
HARD = {"seed": 21, "rules": "antic"}
_SEARCH = f"""
from cardproof.canfield import deal
from cardproof.solver.api import solve_without
from cardproof.solver.methods import METHODS
def search(**limits):
    return solve_without(deal(**{HARD}), METHODS, **limits)
"""


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ({"time_limit": 0.05}, "time"),
        ({"memory_limit": 0.001}, "memory"),
        ({"memory_limit": 2}, "memory"),
    ],
)
def test_a_limit_gives_unknown_and_a_line_that_replays(limit, cause):
    result = solve_without(deal(**HARD), METHODS, best=True, **limit)
    assert (result.verdict, result.best_proved) == ("unknown", False)
    assert cause in result.method
    assert replayed(deal(**HARD), result.moves).foundation_cards == result.foundation_cards


@pytest.mark.parametrize(
    ("name", "sizes"), [("states", [0, 1000, 3000]), ("megabytes", [0.01, 0.08, 0.1, 0.2, 0.5])]
)
def test_no_limit_brings_a_false_verdict_or_payout(name, sizes, monkeypatch):
    def run_out_of_time(allowance):
        if allowance.states > limits["states"]:
            raise LimitReached

    monkeypatch.setattr(Allowance, "enforce_limits", run_out_of_time)
    verdicts = Counter()
    for rules, size in product(("antic", "pysol", "solvitaire"), sizes):
        limits = {"states": 100_000, "megabytes": 256, name: size}
        for row in known(rules, "winnable")[:15] + known(rules, "unwinnable")[:10]:
            result = solve(row.state, best=True, memory_limit=limits["megabytes"])
            assert result.verdict in (row.verdict, "unknown"), row
            if row.cards is not None:
                assert result.foundation_cards <= row.cards, row
                assert result.foundation_cards == row.cards or not result.best_proved, row
            verdicts[result.verdict] += 1
    assert len(verdicts) == 3 and min(verdicts.values()) >= 25, verdicts


@pytest.mark.parametrize("name", ["time_limit", "memory_limit"])
@pytest.mark.parametrize("limit", [0, -1, math.nan, "5", None, True])
def test_a_nonsensical_limit_is_refused(name, limit):
    with pytest.raises(CardproofError, match="limit must be a positive number"):
        solve(deal(seed=1), **{name: limit})


def test_progress_counts_up_and_its_exception_cancels():
    reports = []

    def progress(states, seconds):
        reports.append((states, seconds))
        if len(reports) == 3:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        solve_without(deal(**HARD), METHODS, progress=progress)
    states, seconds = zip(*reports, strict=True)
    assert len(reports) == 3 and 0 < states[0] <= states[1] <= states[2]
    assert 0 < seconds[0] < seconds[1] < seconds[2]


def test_ctrl_c_ends_a_search():
    program = f"""{_SEARCH}
import signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.2, print, ["searching"], {{"flush": True}}).start()
try:
    search(time_limit=600)
except KeyboardInterrupt:
    print("interrupted")
"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline().strip() == b"searching"
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=30)[0].strip() == b"interrupted"
        finally:
            process.kill()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
def test_a_search_stays_near_its_memory_limit():
    program = f"""{_SEARCH}
def peak():
    return int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) / 1024
before = peak()
print(search(memory_limit=60).verdict, peak() - before)
"""
    verdict, megabytes = subprocess.check_output([sys.executable, "-c", program]).split()
    assert verdict == b"unknown" and 15 < float(megabytes) < 70
