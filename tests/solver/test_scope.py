"""Rules that a game or a reduction was not written for never reach it."""

import json
from dataclasses import replace

import pytest
from hypothesis import given

from cardproof import CardproofError, solve, testing
from cardproof.canfield import Rules, deal
from cardproof.canfield.transition import stock_size
from cardproof.certificate.claims import Flaw, Refused, Win, require_applicable
from cardproof.certificate.header import format_header, parse_header
from cardproof.certificate.reductions import (
    BUILT_IN,
    TERMS,
    Games,
    Reduction,
    applicable,
    games_for,
    loosened,
    twins_are_exact,
    unsupported_setting,
)
from cardproof.solver.suits import packing
from support.forging import one_set
from support.rule_sets import ORIGINAL_RULES, UNKNOWN_SETTINGS, LaterRules

SINGLE_PASS = deal(seed=1, rules="antic-draw1")


def loss(*names, state=SINGLE_PASS, **fields):
    dealt = 0 if "at-hand" in names else None
    return one_set(state, BUILT_IN.union(map(Reduction, names)), dealt, **fields)


@pytest.mark.parametrize(("name", "value"), UNKNOWN_SETTINGS)
def test_a_new_value_or_field_is_refused_by_name(name, value):
    state = deal(seed=1, rules=LaterRules(**{name: value}))
    with pytest.raises(CardproofError, match=f"the solver does not support {name}={value}"):
        solve(state)
    for names in (), ("twins",):
        with pytest.raises(Refused, match=f"not support {name}={value}"):
            require_applicable(loss(*names, state=state))
    assert not any(applicable(state.rules, games) for games in Games)
    assert not twins_are_exact(
        replace(state.rules, groups="any", tableau_to_space=True, build_on_base=False)
    )


def test_a_new_field_at_its_default_changes_nothing():
    later, today = (solve(deal(seed=1, rules=rules)) for rules in (LaterRules(), Rules()))
    assert (later.verdict, later.moves, later.states) == (today.verdict, today.moves, today.states)


def test_only_digging_and_knots_are_bound_to_some_of_todays_rules():
    allowed = {rules: applicable(rules, Games.PAIRS) for rules in ORIGINAL_RULES}
    anywhere = frozenset().union(*allowed.values())
    for rules in ORIGINAL_RULES:
        assert rules.groups == "pile" or Reduction.KNOTS not in allowed[rules]
        unfit = anywhere - allowed[rules] - {Reduction.KNOTS}
        assert unfit == (set() if rules.passes == 1 else {Reduction.DIGGING})


def test_a_header_with_rules_outside_its_reductions_is_refused():
    with pytest.raises(Refused, match="not support passes=None"):
        parse_header(format_header(loss("digging", state=deal(seed=1))))


@pytest.mark.parametrize(
    ("claim", "words"),
    [
        (loss("digging", "at-hand"), "digging cannot go with at-hand"),
        (loss("digging", at_most=50), "digging cannot bound a payout"),
        (loss("empty-reserve", at_most=9), "empty-reserve cannot bound a payout"),
    ],
)
def test_a_header_that_misuses_a_reduction_does_not_hold(claim, words):
    with pytest.raises(Flaw, match=words):
        parse_header(format_header(claim))


@pytest.mark.parametrize("unknown", [{"passes": 77}, {"jokers": 2}])
@pytest.mark.parametrize("claim", [loss(), Win(SINGLE_PASS, ())], ids=["loss", "win"])
def test_a_header_with_an_unknown_rule_is_refused_as_newer(claim, unknown):
    header = json.loads(format_header(claim))
    header["rules"] |= unknown
    with pytest.raises(Refused, match="upgrade cardproof"):
        parse_header(json.dumps(header).encode() + b"\n")


def test_a_missing_rule_takes_its_default():
    header = json.loads(format_header(loss())) | {"rules": {"draw": 1, "passes": 1}}
    assert parse_header(json.dumps(header).encode() + b"\n")[0] == loss()


def test_the_suits_kernel_has_room_for_every_rule_in_its_scope():
    scope = TERMS[Reduction.REACH].scopes[Games.SUITS]
    assert max(scope["reserve_size"]) == packing.MOST_RESERVE
    smallest = Rules(piles=min(scope["piles"]), reserve_size=min(scope["reserve_size"]))
    assert stock_size(smallest) == packing.MOST_TALON


@given(testing.rules(family=True))
def test_every_rule_set_has_games_and_the_pairs_games_take_only_the_originals(rules):
    assert not unsupported_setting(rules, games_for(rules))
    is_original = replace(rules, open_reserve=False) in ORIGINAL_RULES
    assert (games_for(rules) is Games.PAIRS) == is_original


def test_only_rules_that_the_loss_theorem_covers_are_loosened():
    assert loosened(Rules(passes=3, fixed_base=2, open_reserve=True)) == Rules()
    assert loosened(Rules(passes=1, fixed_base=2, reserve_size=10)) == Rules(passes=1)
    for fields in {"build": "suit"}, {"piles": 3}, {"reserve_size": 14}, {"reserve_size": 12}:
        assert loosened(Rules(passes=3, **fields)) == Rules(passes=3, **fields)
