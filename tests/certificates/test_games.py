"""The checker's games against the engine, and against the solver's own statement of them."""

import random
from collections import Counter
from itertools import islice
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardproof import Verdict, canfield, check, testing
from cardproof.certificate.reductions import BUILT_IN, TERMS, Games, Reduction
from cardproof.solver import evidence
from cardproof.solver.api import solve_without
from cardproof.solver.limits import Allowance
from cardproof.solver.methods import METHODS
from cardproof.solver.pairs.encoding import Encoding
from cardproof.solver.pairs.games import LayoutGame, TwinGame
from cardproof.solver.pairs.relaxations import PairsRefutation
from cardproof.solver.search.runs import exhaust
from support.exploring import Explorer, start_record
from support.forging import LOSSES as FIXTURES
from support.forging import WITHIN_A_BUDGET, about, forged, one_set, opened
from support.positions import any_position
from support.rule_sets import ORIGINAL_RULES, PRESETS_WITH_VERDICTS, original_rules
from support.searching import best_line, pairs_game

_OPTIONAL = sorted(
    {name for name, terms in TERMS.items() if Games.PAIRS in terms.scopes}
    - BUILT_IN
    - {Reduction.LOOKAHEAD}
)
_FEWEST_OF_30_DECIDED = dict.fromkeys(PRESETS_WITH_VERDICTS, 28) | {"antic-draw1": 20}
_SINGLE_PASS = [rules for rules in ORIGINAL_RULES if rules.passes == 1]


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("games") / "written.cert"


def any_rules(chance):
    return chance.choice(ORIGINAL_RULES)


def mid_game(chance):
    state = canfield.deal(seed=chance.randrange(2**32), rules=any_rules(chance))
    for _ in range(chance.randrange(80)):
        if moves := state.legal_moves():
            state = state.apply(chance.choice(moves))
    return state


@given(testing.states(rules=original_rules))
def test_the_layout_game_has_exactly_the_engines_moves(state):
    def record(position):
        return start_record(one_set(position, BUILT_IN))

    expected, turned, waste_sizes = set(), state, set()
    while len(turned.waste) not in waste_sizes:
        waste_sizes.add(len(turned.waste))
        for move in turned.legal_moves():
            if move.card is not None and (turned is state or move.card in turned.waste):
                expected.add(record(turned.apply(move)))
        turned = next((turned.apply(m) for m in turned.legal_moves() if m.card is None), turned)
    assert Explorer(one_set(state, BUILT_IN)).results(record(state)) == expected


@given(
    testing.states(rules=original_rules, min_cards_left=8, max_cards_left=26),
    st.sets(st.sampled_from(_OPTIONAL)),
    st.integers(0, 12),
)
def test_no_game_of_the_checker_refutes_a_position_with_a_replayed_win(path, state, named, dealt):
    _, most_cards = best_line(state, 5000)
    if state.rules.passes != 1 or Reduction.AT_HAND in named:
        named = named - {Reduction.DIGGING}
    if state.rules.groups != "pile" or Reduction.TWINS in named:
        named = named - {Reduction.KNOTS}
    if Reduction.WIDER_SAFE_MOVES in named:
        named = named | {Reduction.SAFE_MOVES}
    at_hand = {"dealt": dealt} if Reduction.AT_HAND in named else {}
    loss = one_set(state, BUILT_IN | named, at_hand.get("dealt"))
    records, game = [], Explorer(loss)
    for record in islice(game.reachable(), 1000):
        records.append(record)
        if is_won := game.is_won(record):
            break
    header = opened(FIXTURES[0])[0] | about(state)
    header.pop("dealt", None)
    header["reductions"] = dict.fromkeys(loss.reductions, 1)
    found = check(forged(path, header | at_hand, records))
    if most_cards == 52:
        assert not found.holds
    elif not is_won and len(records) < 1000:
        assert found.holds


def assert_nothing_to_spare(path, state):
    """Closure shows that the solver has the checker's moves. This shows the reverse."""

    def cards(records):
        return {(*record[:3], record[3] % 2**32) for record in records}

    header, records = opened(path)
    reductions = frozenset(map(Reduction, header["reductions"]))
    loss = one_set(state, reductions, header.get("dealt"), at_most=header.get("at_most", 51))
    assert cards(Explorer(loss).reachable()) == cards(records)


def assert_certified(state, without, path, **options):
    path.unlink(missing_ok=True)
    result = solve_without(state, without, certificate=path, **WITHIN_A_BUDGET, **options)
    if result.verdict is Verdict.UNKNOWN:
        assert not path.exists()
        return ()
    found = check(path)
    assert (found.holds, found.verdict, found.state) == (True, result.verdict, state), found.reason
    assert found.at_most >= result.foundation_cards
    if options.get("best") and result.best_proved:
        assert found.at_most == result.foundation_cards
    if 0 < found.positions < 300 and "lookahead" not in found.reductions:
        assert_nothing_to_spare(path, state)
    return (found.verdict, *found.reductions)


@given(
    testing.states(rules=original_rules),
    st.sets(st.sampled_from(sorted(METHODS)), max_size=2),
    st.booleans(),
)
def test_a_verdict_on_any_position_is_certified(path, state, without, best):
    assert_certified(state, without, path, best=best)


@pytest.mark.parametrize("games", [60, pytest.param(300, marks=pytest.mark.slow)])
def test_verdicts_in_mid_game_under_random_rules_are_certified(path, games):
    chance, met = random.Random(games), Counter()
    for _ in range(games):
        without = [name for name in METHODS if chance.random() < 0.1]
        met.update(assert_certified(mid_game(chance), without, path))
    assert {"winnable", "unwinnable", "reach", "safe-moves", "twins"} <= met.keys()


@pytest.mark.parametrize("kind", [LayoutGame, TwinGame])
@pytest.mark.parametrize("digs", [False, True])
@pytest.mark.parametrize("trials", [100, pytest.param(400, marks=pytest.mark.slow)])
def test_each_game_of_the_kernel_has_exactly_the_checkers_positions(path, kind, digs, trials):
    trials //= 4 if digs else 1
    chance, compared = random.Random(trials), 0
    lost = SimpleNamespace(verdict=Verdict.UNWINNABLE)
    for _ in range(trials):
        state = any_position(chance, chance.choice(_SINGLE_PASS) if digs else any_rules(chance))
        encoding = Encoding(state)
        dealt = len(encoding.talon) if digs else chance.randint(0, len(encoding.talon))
        switches = {name: chance.random() < 0.7 for name in ("plays_safe", "uses_reach")}
        game = pairs_game(encoding, kind, dealt=dealt, digs=digs, **switches)
        assert (game.digger is not None) == digs
        search = exhaust(game, Allowance(600, 64, None))
        try:
            for _ in range(3):
                next(search)
        except StopIteration as end:
            if end.value is not None:
                found = evidence.Evidence(state, lost, PairsRefutation(end.value), 0)
                evidence.write_certificate(path, found, with_payout=False)
                assert check(path), state
                assert_nothing_to_spare(path, state)
                compared += 1
    assert compared > trials // 20


@pytest.mark.slow
@pytest.mark.parametrize("rules", PRESETS_WITH_VERDICTS)
def test_the_first_deals_of_each_preset_are_certified(path, rules):
    deals = [canfield.deal(seed=seed, rules=rules) for seed in range(1, 31)]
    certified = [assert_certified(state, (), path) for state in deals]
    assert sum(map(bool, certified)) >= _FEWEST_OF_30_DECIDED[rules]
