"""The kernel's source gives the same answers compiled and uncompiled."""

import ctypes
import os
import pickle
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

import cardproof
from cardproof.canfield import deal
from cardproof.solver.search import intrinsics
from support.lengths import length, needless_moves
from support.positions import any_position, position, sweeps
from support.rule_sets import ORIGINAL_RULES, suits_rules

_SOLVE_ALL = """
import pickle, sys, warnings
import cardproof
states, short = pickle.load(sys.stdin.buffer)
with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    results = [cardproof.solve(state, best=True, short=short) for state in states]
pickle.dump((results, [(w.category, str(w.message)) for w in caught]), sys.stdout.buffer)
"""

_EXPORTS = """
long long count(unsigned long long x) { return cardproof_count(x); }
long long lowest(unsigned long long x) { return cardproof_lowest(x); }
unsigned long long bit(unsigned long long n) { return cardproof_bit(n); }
unsigned long long mix(unsigned long long a, unsigned long long b) { return cardproof_mix(a, b); }
"""


@pytest.fixture(scope="module")
def solve_uncompiled(tmp_path_factory):
    """Solves positions in a process whose copy of the package has no compiled module."""
    folder = tmp_path_factory.mktemp("uncompiled")
    binaries = shutil.ignore_patterns("*.so", "*.pyd")
    shutil.copytree(Path(cardproof.__file__).parent, folder / "cardproof", ignore=binaries)

    def solve_all(states, short=False):
        output = subprocess.check_output(
            [sys.executable, "-c", _SOLVE_ALL],
            input=pickle.dumps((states, short)),
            env=os.environ | {"PYTHONPATH": str(folder)},
        )
        return pickle.loads(output)

    return solve_all


def test_the_uncompiled_kernel_warns_once(solve_uncompiled):
    results, ((category, message),) = solve_uncompiled([deal(seed=1, rules="solvitaire")] * 3)
    assert {(result.backend, result.verdict) for result in results} == {("python", "winnable")}
    assert category is RuntimeWarning and "not compiled" in message


@sweeps(1)
def test_both_backends_give_the_same_verdict_line_and_count(solve_uncompiled, rng):
    assert_backends_agree(solve_uncompiled, [any_position(rng, r) for r in ORIGINAL_RULES], 0, 500)


def test_so_they_do_in_the_suits_games(solve_uncompiled):
    rng = Random(1)
    rules = [suits_rules(rng, build=build) for build in ("any", "any", "suit", "alternate") * 5]
    assert_backends_agree(solve_uncompiled, [position(rng, each, 24) for each in rules], 0, 20_000)


def test_the_uncompiled_kernel_shortens_lines_with_less_effort(solve_uncompiled):
    rng = Random(0)
    states = [deal(seed=2), *(position(rng, rules, 9) for rules in ORIGINAL_RULES[::5])]
    results, _ = solve_uncompiled(states, short=True)
    assert sum(result.shortest_proved for result in results) >= 5
    for state, result in zip(states, results, strict=True):
        assert not list(needless_moves(state, result.moves))
        if result.shortest_proved:
            compiled = cardproof.solve(state, best=True, short=True)
            assert length(result.moves) == length(compiled.moves)


@pytest.mark.slow
def test_both_backends_agree_on_longer_searches(solve_uncompiled):
    presets = "antic", "antic-draw1", "pysol", "solvitaire"
    deals = [deal(seed=seed, rules=rules) for seed in range(1, 60) for rules in presets]
    assert_backends_agree(solve_uncompiled, deals, 3000, 12_000, most=10)


def assert_backends_agree(solve_uncompiled, states, fewest_states, most_states, most=None):
    def stop_if_long(states, seconds):
        if states > most_states:
            raise TimeoutError

    expected = {}
    for state in states:
        try:
            result = cardproof.solve(state, best=True, progress=stop_if_long)
        except TimeoutError:
            continue
        if result.backend != "compiled":
            pytest.skip("there is no compiled kernel to compare with")
        if fewest_states <= result.states <= most_states:
            expected[state] = result
        if len(expected) == most:
            break
    assert len(expected) >= 10
    results, _ = solve_uncompiled(list(expected))
    for (state, compiled), result in zip(expected.items(), results, strict=True):
        assert result == replace(compiled, backend="python", seconds=result.seconds), state


def _words():
    rng = Random(0)
    edges = [(1 << high) - (1 << low) for high in range(65) for low in range(high)]
    return edges + [rng.getrandbits(64) << shift & 2**64 - 1 | 2**63 for shift in range(64)]


def test_the_python_intrinsics_count_and_find_bits():
    for bits in _words():
        places = [place for place in range(64) if bits >> place & 1]
        assert (intrinsics.count(bits), intrinsics.lowest(bits)) == (len(places), places[0])
        assert sum(map(intrinsics.bit, places)) == bits
    assert intrinsics.count(0) == 0


@pytest.mark.skipif(shutil.which("cc") is None, reason="needs a C compiler")
@pytest.mark.parametrize("prelude", ["", "#undef __GNUC__\n"], ids=["built in", "portable"])
def test_the_c_intrinsics_equal_the_python_ones(prelude, tmp_path):
    header = Path(intrinsics.__file__).with_suffix(".pxd").read_text()
    source, binary = tmp_path / "intrinsics.c", tmp_path / "intrinsics.so"
    source.write_text(prelude + header.split('"""')[1] + _EXPORTS)
    subprocess.run(["cc", "-O3", "-shared", "-fPIC", "-o", binary, source], check=True)
    library = ctypes.CDLL(str(binary))

    def same(name, *words):
        function = getattr(library, name)
        function.restype = ctypes.c_uint64
        return function(*map(ctypes.c_uint64, words)) == getattr(intrinsics, name)(*words)

    assert same("count", 0) and all(same("bit", place) for place in range(64))
    words = _words()
    for bits, other in zip(words, reversed(words), strict=True):
        assert same("count", bits) and same("lowest", bits) and same("mix", bits, other), bits
