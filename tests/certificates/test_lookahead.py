"""Losses with several sets."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from cardproof import CardproofError, canfield, check, solve
from cardproof.certificate.claims import Level, Loss
from cardproof.certificate.header import MOST_POSITIONS, MOST_SETS, format_header, parse_header
from cardproof.certificate.reductions import BUILT_IN, Reduction
from support.exploring import Explorer
from support.forging import (
    FIXTURES,
    LOSS_THEOREM,
    WITHIN_A_BUDGET,
    about,
    forged,
    opened,
    opened_sets,
    with_sets,
)
from support.positions import any_position
from support.rule_sets import ORIGINAL_RULES
from support.searching import best_line

LOSSES = sorted(FIXTURES.glob("v3-*.cert"))
THREE_SETS = FIXTURES / "v3-loss-twins.cert"

every_loss = pytest.mark.parametrize("loss", LOSSES, ids=lambda path: path.stem)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("lookahead") / "forged.cert"


def level(*names, dealt=None):
    at_hand = () if dealt is None else ("at-hand",)
    return Level(BUILT_IN.union(map(Reduction, (*names, *at_hand))), dealt, 0)


def loss_with(state, *levels):
    return Loss(state, levels)


def closed_sets(state, levels, budget):
    """The sets that the checker's own games call for, or None if they win or are too large."""
    games = [Explorer(loss_with(state, each)) for each in levels]
    sets, steps = [set() for _ in levels], iter(range(budget))

    def is_lost(at, start):
        game, seen, waiting = games[at], {start}, [start]
        while waiting:
            if (record := waiting.pop()) in sets[at] or game.is_buried(record):
                continue
            if game.is_won(record) or next(steps, None) is None:
                return False
            if at + 1 == len(games) or not is_lost(at + 1, games[at + 1].question(record)):
                new = game.results(record) - seen
                seen |= new
                waiting += sorted(new, key=lambda record: record[1].bit_count())
        sets[at] |= seen
        return True

    return list(map(sorted, sets)) if is_lost(0, *games[0].first()) else None


def written(path, state, levels, sets):
    asking = [replace(e, reductions=e.reductions | {Reduction.LOOKAHEAD}) for e in levels[:-1]]
    path.write_bytes(format_header(loss_with(state, *asking, levels[-1])))
    return with_sets(path, opened(path)[0], sets)


def any_levels(chance, rules):
    def some(*names):
        return [name for name in names if chance.random() < 0.7]

    dealts = [None, *sorted(chance.sample(range(8), chance.randint(1, 2)), reverse=True)]
    if rules.passes == 1 and chance.random() < 0.5:
        dealts.insert(0, None)
    levels, layouts = [], chance.randint(0, len(dealts))
    for at, dealt in enumerate(dealts):
        names = [*some("reach"), *("safe-moves", "wider-safe-moves")[: chance.randint(0, 2)]]
        names += ["twins"] if at >= layouts else some("knots") if rules.groups == "pile" else []
        names += ["digging"] if at and dealt is None else []
        levels.append(level(*names, dealt=dealt))
    return levels


def test_looking_ahead_refutes_lost_positions_and_no_position_with_a_replayed_win(path):
    chance, met = random.Random(3), Counter()
    for _ in range(120):
        state = any_position(chance, chance.choice(ORIGINAL_RULES))
        levels = any_levels(chance, state.rules)
        sets, is_won = closed_sets(state, levels, 100), best_line(state, 1000)[1] == 52
        met["won"] += is_won
        if sets is not None:
            found = check(written(path, state, levels, sets))
            assert (found.theorem, found.positions) == (LOSS_THEOREM, sum(map(len, sets)))
            assert not is_won
            met["asked"] += any(sets[1:])
    assert min(met["won"], met["asked"]) >= 10


def test_the_version_3_fixtures_hold_and_report_all_their_sets():
    assert len(LOSSES) >= 3
    for loss in LOSSES:
        header, sets = opened_sets(loss)
        names = {name for each in (header, *header["coarser"]) for name in each["reductions"]}
        found = check(loss)
        assert (found.holds, found.theorem) == (True, LOSS_THEOREM)
        assert (set(found.reductions), found.positions) == (names, sum(map(len, sets)))


@every_loss
def test_a_header_is_written_as_it_was_read(loss):
    claim, rest = parse_header(loss.read_bytes())
    assert format_header(claim) + rest == loss.read_bytes()


@every_loss
def test_no_set_can_do_without_its_positions(loss, path):
    header, sets = opened_sets(loss)
    for at in range(1, len(sets)):
        found = check(with_sets(path, header, [*sets[:at], [], *sets[at + 1 :]]))
        assert found.reason == f"a move leads out of its set {at}"
    found = check(with_sets(path, header, [[], *sets[1:]]))
    assert found.reason == "its first set does not have the starting position"


@every_loss
def test_a_later_set_must_be_closed_and_have_no_win(loss, path):
    header, sets = opened_sets(loss)
    open_record = (1 << 5, 0, 0, 0)
    for at in range(1, len(sets)):
        for record, words in (
            ((0, 2**52 - 1, 0, 0), "its set {} has a won"),
            (open_record, "set {}"),
        ):
            found = check(
                with_sets(path, header, [*sets[:at], [*sets[at], record], *sets[at + 1 :]])
            )
            assert not found and words.format(at + 1) in found.reason


@every_loss
def test_the_sets_do_not_carry_over_to_a_winnable_deal(loss, path):
    header, sets = opened_sets(loss)
    deals = (canfield.deal(seed=seed, rules=check(loss).state.rules) for seed in range(1, 100))
    winnable = next(deal for deal in deals if solve(deal, **WITHIN_A_BUDGET).verdict == "winnable")
    assert not check(with_sets(path, header | about(winnable), sets))


def test_a_set_is_judged_by_its_own_game(path):
    header, sets = opened_sets(THREE_SETS)
    middle, last = header["coarser"]
    for coarser in (
        [middle, last | {"dealt": middle["dealt"]}],
        [middle | {"dealt": last["dealt"]}, last],
    ):
        assert (
            "a move leads out" in check(with_sets(path, header | {"coarser": coarser}, sets)).reason
        )


def test_sets_may_begin_and_end_anywhere_in_a_block(path):
    header, sets = opened_sets(THREE_SETS)
    padded = [records * (20_000 // len(records)) for records in sets]
    shares = []
    assert check(with_sets(path, header, padded), progress=shares.append)
    assert shares == sorted(shares) and shares[-1] <= 1


_DEAL = canfield.deal(seed=1)
_ASKS = "twins", "lookahead"


@pytest.mark.parametrize(
    ("levels", "words"),
    [
        ([level(*_ASKS)], "lookahead needs a further set"),
        ([level(*_ASKS), level(*_ASKS, dealt=3)], "lookahead needs a further set"),
        ([level("twins"), level("twins", dealt=3)], "must name lookahead"),
        ([level(*_ASKS), level(dealt=3)], "with twins must name it too"),
        ([level(*_ASKS, dealt=3), level("twins", dealt=4)], "cannot deal more"),
        ([level(*_ASKS, dealt=33), level("twins")], "cannot deal more"),
        ([level(*_ASKS), level("twins", "wider-safe-moves")], "needs safe-moves"),
    ],
)
def test_sets_in_a_wrong_order_do_not_hold(path, levels, words):
    path.write_bytes(format_header(loss_with(_DEAL, *levels)))
    found = check(path)
    assert not found and words in found.reason


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"version": 1}, "'coarser' does not belong"),
        ({"version": 2}, "'coarser' does not belong"),
        ({"at_most": 20, "moves": []}, "cannot bound a payout"),
        ({"coarser": None}, "must be a list of sets"),
        ({"coarser": [3]}, "must be a list of sets"),
        ({"coarser": [{}]}, "must name its reductions"),
    ],
)
def test_a_wrong_list_of_sets_does_not_hold(path, changes, words):
    found = check(forged(path, *opened(THREE_SETS), **changes))
    assert not found and words in found.reason


def test_the_limits_are_on_all_the_sets(path):
    header, _ = opened(THREE_SETS)
    middle, last = header["coarser"]
    half = {"positions": MOST_POSITIONS // 2}
    for coarser, words in (
        ([middle | half, last | half], "positions"),
        ([*[middle] * (MOST_SETS - 1), last], f"{MOST_SETS} sets"),
    ):
        with pytest.raises(CardproofError, match=f"more than the limit of .*{words}"):
            check(forged(path, header, coarser=coarser))


def test_the_most_sets_that_a_header_allows_can_hold(path):
    header, (first, *later) = opened_sets(THREE_SETS)
    middle, last = header["coarser"]
    header["coarser"] = [*[middle] * (MOST_SETS - 2), last]
    assert check(with_sets(path, header, [first, *[later[0]] * (MOST_SETS - 2), later[1]]))
