"""No game refutes a position from which the engine has replayed a line to that game's goal."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest

from cardproof.canfield import Rules, State, deal
from cardproof.solver.pairs.encoding import Encoding
from cardproof.solver.pairs.games import LayoutGame, TwinGame
from support.positions import any_position, position, sweeps
from support.reference import known
from support.rule_sets import ORIGINAL_RULES
from support.searching import TooLarge, best_line, pairs_game, refutes, replayed

KINDS = [LayoutGame, TwinGame]
_BUDGET = 3000


def assert_none_refutes(rng, state, cards):
    """Returns the searches that ended, and of those one card higher, how many were refutations."""
    talon, tally = len(state.waste + state.stock), Counter()
    for kind in KINDS:
        for dealt in {0, rng.randint(0, talon), max(0, talon - 1), 34}:
            options = {"dealt": dealt, "plays_safe": rng.random() < 0.8, "digs": rng.random() < 0.8}
            stops = cards == 52 and rng.random() < 0.3  # it gives no bound on a lower goal
            with suppress(TooLarge):
                assert not refutes(
                    state, kind, budget=_BUDGET, goal=cards, stops_at_empty_reserve=stops, **options
                ), f"{kind.__name__} with {options}, {stops=}, refutes {cards} cards at {state}"
                tally["ended"] += 1
                if cards < 52 and dealt < talon:
                    tally["tight"] += refutes(state, kind, budget=512, goal=cards + 1, **options)
    return tally


@pytest.mark.slow
@sweeps(4)
def test_the_best_payout_is_never_refuted(rng):
    tally = Counter()
    for rules in ORIGINAL_RULES:
        # Dealing one card with redeals has them all in reach, so cards at hand gain nothing.
        for variant in rules, replace(rules, draw=1, passes=None):
            state = any_position(rng, variant)
            tally += assert_none_refutes(rng, state, best_line(state, _BUDGET)[1])
    assert tally["ended"] > 1250 and tally["tight"] > 110


@sweeps(2)
def test_a_position_one_move_from_a_loss_is_never_refuted(rng):
    found = 0
    for _ in range(8):  # such positions are rare, and one round of the rules may hold too few
        for rules in ORIGINAL_RULES:
            if state := barely_winnable(rng, position(rng, rules, rng.randint(18, 36))):
                assert_none_refutes(rng, state, 52)
                found += 1
        if found >= 15:
            break
    assert found >= 15


@sweeps(4)
def test_digging_drops_no_position_on_a_winning_line(rng):
    verdicts = Counter()
    for rules in ORIGINAL_RULES:
        state = position(rng, replace(rules, passes=1), rng.randint(12, 42))
        moves, cards = best_line(state, _BUDGET)
        verdicts[cards == 52, is_dropped_by_digging(state)] += 1
        for move in moves if cards == 52 else ():
            assert not is_dropped_by_digging(state), state
            state = state.apply(move)
    assert verdicts[True, False] >= 8 and verdicts[False, True] >= 15


def is_dropped_by_digging(state):
    encoding = Encoding(state)
    digging, plain = (pairs_game(encoding, LayoutGame, digs=digs) for digs in (True, False))
    return digging.moves_from(encoding.start(digging)) != plain.moves_from(encoding.start(plain))


def barely_winnable(rng, state):
    """Play at random, off the foundations where possible, and stop before the move that loses."""
    last = None
    for _ in range(25):
        if best_line(state, _BUDGET)[1] < 52:
            return last
        last, moves = state, state.legal_moves()
        if not moves:
            break
        state = state.apply(rng.choice([m for m in moves if m.kind != "foundation"] or moves))
    return None


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("rules", ["antic", "pysol", "solvitaire", "solvitaire-strict"])
def test_deals_known_to_be_winnable_are_never_refuted(kind, rules):
    ended = 0
    for row in known(rules, "winnable")[:12]:
        for dealt in range(0, 35, 6):
            with suppress(TooLarge):
                stops = dealt % 12 == 0
                assert not refutes(
                    row.state, kind, budget=5000, dealt=dealt, stops_at_empty_reserve=stops
                ), (row, dealt)
                ended += 1
    assert ended >= 50


@pytest.mark.parametrize(("rules", "seed"), [("pysol", 123), ("antic", 11)])
def test_chains_wrap_past_the_base(rules, seed):
    state = deal(seed=seed, rules=rules)
    assert not refutes(state, TwinGame, budget=10**6, dealt=0, stops_at_empty_reserve=True)


@pytest.mark.parametrize("kind", KINDS)
def test_either_of_two_placed_free_twins_may_be_the_safe_one(kind):
    """A chain calls the first black ten TC. The win needs that one to be TS, and TC to go up."""
    state = State(
        foundations=[
            [rank + suit for rank in "A2345678"[:cards]]
            for suit, cards in zip("CHSD", (8, 7, 8, 7), strict=True)
        ],
        tableau=["QS JH", "QC", "KC", "KS"],
        reserve="JS JC KH QH TH 9S KD 9C 8D 8H 9D JD 9H",
        stock="TC TS TD QD",
        rules=Rules(draw=1, groups="pile", build_on_base=False),
    )
    assert replayed(state, best_line(state)[0]).is_won
    assert not refutes(state, kind, dealt=0)
