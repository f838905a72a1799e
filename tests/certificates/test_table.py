"""Proved code tests the table and the start of a loss, and `check` reports what it has tested."""

from dataclasses import replace
from functools import partial
from itertools import islice, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardproof import canfield, check, testing
from cardproof.certificate.claims import Level, Loss
from cardproof.certificate.reductions import (
    BUILT_IN,
    Games,
    Reduction,
    loosened,
    unsupported_setting,
)
from cardproof.checker import api, losses, tabling
from cardproof.checker.pairs import start
from cardproof.checker.pairs.proved import opening
from cardproof.checker.reading import Certificate
from cardproof.checker.suits import start as suits_start
from cardproof.checker.suits.proved import opening as suits_opening
from cardproof.checker.table import Table
from cardproof.checker.validity.invariant import is_valid
from cardproof_proofs.canfield.bridge import spec_rules
from cardproof_spec.canfield import invariant
from cardproof_spec.canfield.rules import is_supported
from cardproof_spec.canfield.table import Table as SpecTable
from support.exploring import plain
from support.forging import FIXTURES, about, forged, opened
from support.rule_sets import family_rules

LOSS, FAMILY_LOSS = FIXTURES / "v1-loss-layout.cert", FIXTURES / "family-v3-exact.cert"
PAYOUTS = [*sorted(FIXTURES.glob("v2-payout-*.cert")), FIXTURES / "family-v3-payout.cert"]

with_twins = st.builds(replace, family_rules, build=st.just("alternate"), piles=st.just(4))
any_state = testing.states(rules=family_rules | with_twins)
either_checker = pytest.mark.parametrize("loss", [LOSS, FAMILY_LOSS], ids=lambda path: path.stem)


def loss_at(state, dealt=20, fewer=9):
    game = BUILT_IN | {Reduction.AT_HAND}
    return Loss(state, (Level(game | {Reduction.LOOKAHEAD}, dealt, 0), Level(game, fewer, 0)))


def card_in(starts, cards, zone, slot):
    index = starts[zone] + slot if zone < 10 else -1
    return cards[index] if 0 <= index < 52 else 0


def arguments_given(module, class_name, make):
    """What the module passes to a class when `make` is called."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(module, class_name, lambda *arguments: arguments)
        return make()


def with_one_changed(value, data):
    """Some nested tuples, with one number or truth value in them changed."""
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return value ^ 1 << data.draw(st.integers(0, max(2, value.bit_length() - 1)))
    at = data.draw(st.integers(0, len(value) - 1))
    return (*value[:at], with_one_changed(value[at], data), *value[at + 1 :])


@given(any_state, st.integers(0, 34), st.integers(0, 34))
def test_any_position_passes_and_is_read_back(state, dealt, fewer):
    table = tabling.table_of(state, 51)
    assert is_valid(table) is True
    assert (table.as_state(), table.as_state().base) == (state, state.base)
    assert suits_opening.describes(table, suits_start.start_of(loss_at(state))) is True
    if not unsupported_setting(loosened(state.rules), Games.PAIRS):
        assert opening.describes(table, start.start_of(loss_at(state, dealt, fewer))) is True


@pytest.mark.parametrize(
    "rules",
    [
        canfield.Rules(passes=2),
        canfield.Rules(passes=9, groups="any", fixed_base=5),
        canfield.Rules(passes=3, groups="any", draw=1),
    ],
)
def test_so_does_one_in_its_second_pass(rules):
    state = canfield.deal(seed=5, rules=rules)
    while not (state.redeals and state.waste):
        state = state.apply("deal" if state.stock else "redeal")
    table = tabling.table_of(state, 51)
    assert is_valid(table) and table.as_state() == state
    assert opening.describes(table, start.start_of(loss_at(state)))
    assert suits_opening.describes(table, suits_start.start_of(loss_at(state)))


@given(any_state, st.data())
def test_a_changed_table_passes_just_if_the_spec_calls_it_valid(state, data):
    whole = arguments_given(tabling, "Table", lambda: tabling.table_of(state, 51))
    for _ in range(10):
        numbers, _, starts, _, zones, slots = changed = with_one_changed(whole, data)
        table, lengths = Table(*changed), [high - low for low, high in pairwise(starts)]
        stated = replace(
            spec_rules(state.rules),
            **{name: getattr(table, name) for name in vars(spec_rules(state.rules))},
        )
        laid = SpecTable(
            base=numbers[0],
            waste=numbers[1],
            redeals=numbers[2],
            length=lambda zone, lengths=lengths: lengths[zone] if zone < 10 else 0,
            at=partial(card_in, starts, changed[3]),
            place=lambda card, zones=zones, slots=slots: (zones[card % 52], slots[card % 52]),
        )
        expected = (
            is_supported(stated)
            and invariant.sizes_are_valid(stated, laid)
            and all(invariant.card_is_somewhere(laid, card) for card in range(52))
            and all(
                invariant.slot_is_valid(stated, laid, zone, slot)
                for zone in range(10)
                for slot in range(lengths[zone])
            )
        )
        assert is_valid(table) == expected, numbers


@pytest.mark.parametrize(
    "rules",
    [
        canfield.Rules(build="suit"),
        canfield.Rules(piles=3, fixed_base=1),
        canfield.Rules(reserve_size=14),
        canfield.Rules(reserve_size=12),
    ],
)
def test_the_proved_code_keeps_other_rules_from_the_twin_game(rules):
    state = canfield.State(
        foundations=[" ".join(rank + suit for rank in "A23456789TJQ") for suit in "CHSD"],
        tableau=["KC", "KH", "KS", ""][: rules.piles],
        stock="KD",
        rules=rules,
    )
    usual = replace(state, rules=canfield.Rules(), tableau=["KC", "KH", "KS", ""])
    assert opening.describes(tabling.table_of(usual, 51), start.start_of(loss_at(usual)))
    assert not opening.describes(tabling.table_of(state, 51), start.start_of(loss_at(state)))


def with_each_changed(values):
    for at, value in enumerate(values):
        yield *values[:at], not value if isinstance(value, bool) else value ^ 1, *values[at + 1 :]


def test_a_start_with_any_one_value_wrong_is_refused():
    state = canfield.deal(seed=1).apply("deal")
    table = tabling.table_of(state, 51)
    (numbers, flags), (first, last), (reserves, talons) = arguments_given(
        start, "Start", lambda: start.start_of(loss_at(state))
    )
    wrong = [
        *(
            ((each, flags), (first, last), (reserves, talons))
            for each in with_each_changed(numbers)
        ),
        *(
            ((numbers, each), (first, last), (reserves, talons))
            for each in with_each_changed(flags)
        ),
        *(
            ((numbers, flags), (first, last), (each, talons))
            for each in with_each_changed(reserves)
        ),
        *(
            ((numbers, flags), (first, last), (reserves, each))
            for each in with_each_changed(talons)
        ),
        *(
            ((numbers, flags), (first, (each, last[1])), (reserves, talons))
            for each in with_each_changed(last[0])
        ),
    ]
    assert not any(opening.describes(table, start.Start(*each)) for each in wrong)


def test_so_is_the_familys():
    state = canfield.deal(seed=1, rules=canfield.Rules(piles=3, reserve_size=10)).apply("deal")
    table = tabling.table_of(state, 51)
    right = arguments_given(suits_start, "Start", lambda: suits_start.start_of(loss_at(state)))
    in_use = 16, 8, 10, 11, 38, 39
    for at, (values, count) in enumerate(zip(right, in_use, strict=True)):
        for changed in islice(with_each_changed(values), count):
            wrong = suits_start.Start(*right[:at], changed, *right[at + 1 :])
            assert not suits_opening.describes(table, wrong)


def make_starts_with(monkeypatch, **changes):
    for module in start, suits_start:
        true = module.start_of
        monkeypatch.setattr(module, "start_of", lambda it, true=true: true(replace(it, **changes)))


@either_checker
def test_a_check_with_a_wrong_start_says_so(loss, monkeypatch):
    dealt = check(loss).state.apply("deal")
    make_starts_with(monkeypatch, state=dealt)
    assert check(loss).reason == losses.MISREAD


@either_checker
@pytest.mark.parametrize("mistake", ["position", "bound"])
def test_a_loss_that_is_confirmed_of_something_else_does_not_hold(
    loss, mistake, monkeypatch, tmp_path
):
    header, records = opened(loss)
    header["version"] = 3
    lost = check(loss).state
    claimed = {"at_most": 1, "moves": []}
    if mistake == "position":
        other = canfield.deal(seed=1, rules=lost.rules)
        claimed = {"position": about(other)["position"]}
    path = forged(tmp_path / "other.cert", header, records, **claimed)
    # Both the table and the start are made for the true loss, so the proved code accepts.
    monkeypatch.setattr(api, "table_of", lambda state, at_most: tabling.table_of(lost, 51))
    make_starts_with(monkeypatch, state=lost, at_most=51)
    found = check(path)
    assert (found.holds, found.reason) == (False, losses.MISREAD)


@either_checker
def test_a_bound_of_all_the_cards_is_no_loss_whatever_the_header_lets_by(loss, monkeypatch):
    read_claim = Certificate.read_claim
    monkeypatch.setattr(Certificate, "read_claim", lambda it: replace(read_claim(it), at_most=52))
    assert "is no loss" in check(loss).reason


@either_checker
@pytest.mark.parametrize("answer", [1, "no", iter(())])
def test_only_true_itself_is_an_acceptance(loss, answer, monkeypatch):
    for name in "pairs_accepts", "suits_accepts":
        monkeypatch.setattr(api, name, lambda *arguments: answer)
    assert not check(loss)


@pytest.mark.parametrize("payout", PAYOUTS, ids=lambda path: path.stem)
def test_a_payouts_line_is_replayed(payout, tmp_path):
    header, records = opened(payout)
    short = forged(tmp_path / "short.cert", header, records, moves=["deal"])
    assert "its moves put up only" in check(short).reason


def test_an_array_of_a_start_gives_its_first_word_for_a_negative_index():
    """The proofs take this of `inputs.py`, compiled or not."""
    state = canfield.deal(seed=1)
    for made in (
        plain("pairs.start").start_of(loss_at(state)),
        suits_start.start_of(loss_at(state)),
        plain("suits.start").start_of(loss_at(state)),
    ):
        for index in -1, -2, -13, -(2**40):
            assert made.reserve_bottom(index) == made.talon_before(index) == 0
