"""Digging, in the kernel and in the checker, against replayed wins and against its definition."""

from collections import Counter
from contextlib import suppress
from itertools import accumulate, islice

import pytest

from cardproof import Verdict
from cardproof.canfield import State
from cardproof.certificate.reductions import BUILT_IN, Reduction
from cardproof.solver.api import solve_without
from cardproof.solver.pairs.encoding import Encoding
from cardproof.solver.pairs.games import LayoutGame, TwinGame
from support.exploring import Explorer, plain, start_record
from support.forging import one_set
from support.positions import position, sweeps
from support.rule_sets import ORIGINAL_RULES
from support.searching import TooLarge, best_line, pairs_game, refutes

SINGLE_PASS = [rules for rules in ORIGINAL_RULES if rules.passes == 1]
_BUDGET = 3000


def is_dropped(state):
    """The checker's answer, with which the kernel must agree."""
    loss = one_set(state, BUILT_IN | {Reduction.DIGGING})
    drops = Explorer(loss).is_buried(start_record(loss))
    encoding = Encoding(state)
    digging, blind = (pairs_game(encoding, LayoutGame, digs=digs) for digs in (True, False))
    start = encoding.start(blind)
    assert digging.moves_from(start) == ([] if drops else blind.moves_from(start)), state
    return drops


def winning_line(state):
    """The positions along a win that was found without digging, or none."""
    moves, cards = best_line(state, _BUDGET)
    return list(accumulate(moves, State.apply, initial=state)) if cards == 52 else []


def tightened(rng, state):
    """Play at random, off the foundations where possible, for as long as a win is still found."""
    for _ in range(30):
        moves = [move for move in state.legal_moves() if move.kind != "foundation"]
        if moves and winning_line(after := state.apply(rng.choice(moves))):
            state = after
    return state


@pytest.mark.slow
@sweeps(1)
def test_no_position_along_a_replayed_win_is_dropped(rng):
    wins = near_misses = 0
    for rules in SINGLE_PASS * 4:
        state = position(rng, rules, rng.randint(14, 32))
        if not winning_line(state):
            continue
        wins += 1
        tight = tightened(rng, state)
        near_misses += any(is_dropped(tight.apply(move)) for move in tight.legal_moves())
        for line in winning_line(state), winning_line(tight):
            assert line[-1].is_won
            assert not any(map(is_dropped, line)), line[0]
    assert wins >= 35 and near_misses >= 3


@sweeps(4)
def test_each_game_is_refuted_with_digging_only_if_it_has_no_real_win(rng):
    met = Counter()
    for rules in SINGLE_PASS * 2:
        state = position(rng, rules, rng.randint(14, 44))
        options = {"plays_safe": rng.random() < 0.7, "uses_reach": rng.random() < 0.7}
        with suppress(TooLarge):
            is_lost = refutes(state, LayoutGame, budget=_BUDGET, **options)
            assert refutes(state, LayoutGame, budget=_BUDGET, digs=True, **options) == is_lost
            assert is_lost or not refutes(state, TwinGame, budget=_BUDGET, digs=True, **options)
            met[is_lost, is_dropped(state)] += 1
    assert met.keys() == {(False, False), (True, False), (True, True)}
    assert min(met.values()) >= 5 and met.total() >= 60


@sweeps(2)
def test_earlier_questions_do_not_change_an_answer(rng):
    """The kernel remembers its answers, so each is compared with that of a new game."""
    met = Counter()
    for rules in SINGLE_PASS * 2:
        encoding = Encoding(position(rng, rules, rng.randint(20, 48)))
        plain, used = (
            pairs_game(encoding, LayoutGame, plays_safe=False, digs=digs) for digs in (False, True)
        )
        waiting = [encoding.start(plain)]
        for here in islice(waiting, 60):
            new = pairs_game(encoding, LayoutGame, plays_safe=False, digs=True)
            kept, moves = used.moves_from(here), plain.moves_from(here)
            assert kept == new.moves_from(here), encoding.state
            waiting += moves
            met[kept == moves] += 1
    assert min(met[True], met[False]) >= 300


@sweeps(2)
def test_verdicts_and_payouts_are_the_same_without_digging(rng):
    met = Counter()
    for rules in SINGLE_PASS:
        state = position(rng, rules, rng.randint(14, 32))
        on, off = (solve_without(state, names, best=True) for names in ((), ["digging"]))
        assert (on.verdict, on.foundation_cards) == (off.verdict, off.foundation_cards), state
        met[on.verdict] += 1
    assert met.keys() == {Verdict.WINNABLE, Verdict.UNWINNABLE} and min(met.values()) >= 4


@sweeps(2)
def test_playable_is_as_defined_by_fillings(rng):
    met, is_playable = Counter(), plain("pairs.proved.digging").is_playable
    for _ in range(600):
        card, density = rng.randrange(52), rng.choice((0.3, 0.6, 0.8, 0.97))
        allowed = {other for other in range(52) if other != card and rng.random() < density}
        needed = set(rng.sample(sorted(allowed), min(len(allowed), rng.randint(2, 12))))
        piles = _fewest_piles_by_counts(allowed, needed, card % 26)
        fewest = min(piles.values())
        has_parent = any(above > own and piles[own, above] == 4 for own, above in piles)
        sets = [sum(1 << member for member in cards) for cards in (allowed, needed)]
        assert is_playable(1 << card, *sets, False) == (fewest <= 4)
        assert is_playable(1 << card, *sets, True) == (fewest < 4 or has_parent)
        met[fewest, has_parent] += 1
    assert met[4, True] >= 5 and met[4, False] >= 15


def _fewest_piles_by_counts(allowed, needed, pair):
    """For each `(n[pair], n[pair + 1])`, the fewest piles of a filling, found pair by pair."""

    def counts(pair):
        twins = {pair % 26, pair % 26 + 26}
        return range(len(twins & needed), len(twins & allowed) + 1)

    fewest = {}
    for above in counts(pair + 1):
        piles = {above: 0}
        for step in range(2, 27):
            piles = {
                count: min(piles[last] + max(0, last - count) for last in piles)
                for count in counts(pair + step)
            }
        fewest |= {(own, above): piles[own] + max(0, own - above) for own in piles}
    return fewest
