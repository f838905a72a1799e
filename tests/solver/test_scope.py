"""Rules that a game or a reduction was not written for never reach it."""

import json
from dataclasses import dataclass, replace

import pytest

from cardproof import CardproofError, solve
from cardproof.canfield import Rules, deal
from cardproof.certificate import reductions
from cardproof.certificate.claims import Flaw, Loss, Refused, Win
from cardproof.certificate.header import format_header, parse_header
from cardproof.certificate.reductions import (
    BUILT_IN,
    LOSS_THEOREM,
    WIN_THEOREM,
    Reduction,
    applicable,
    require_applicable,
    theorem_for,
    twins_are_exact,
)
from rule_sets import ORIGINAL_RULES

SINGLE_PASS = deal(seed=1, rules="antic-draw1")


@dataclass(frozen=True, slots=True, kw_only=True)
class LaterRules(Rules):
    """The rules of a release that has one more field, and allows any value."""

    jokers: int = 0

    def __post_init__(self):
        pass


def loss(*names, state=SINGLE_PASS, **fields):
    dealt = 0 if "at-hand" in names else None
    return Loss(state, BUILT_IN.union(map(Reduction, names)), dealt, 0, **fields)


@pytest.mark.parametrize(("name", "value"), [("passes", 30), ("draw", 2), ("jokers", 2)])
def test_a_new_value_or_field_is_refused_by_name(name, value):
    state = deal(seed=1, rules=LaterRules(**{name: value}))
    with pytest.raises(CardproofError, match=f"the solver does not support {name}={value}"):
        solve(state)
    for names in (), ("twins",):
        with pytest.raises(Refused, match=f"not support {name}={value}"):
            require_applicable(loss(*names, state=state))
    assert not applicable(state.rules)
    assert not twins_are_exact(
        replace(state.rules, groups="any", tableau_to_space=True, build_on_base=False)
    )


def test_a_new_field_at_its_default_changes_nothing():
    later, today = (solve(deal(seed=1, rules=rules)) for rules in (LaterRules(), Rules()))
    assert (later.verdict, later.moves, later.states) == (today.verdict, today.moves, today.states)


def test_only_digging_and_knots_are_bound_to_some_of_todays_rules():
    anywhere = frozenset().union(*map(applicable, ORIGINAL_RULES))
    for rules in ORIGINAL_RULES:
        assert rules.groups == "pile" or Reduction.KNOTS not in applicable(rules)
        unfit = anywhere - applicable(rules) - {Reduction.KNOTS}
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


def test_the_loss_theorem_covers_a_game_with_proved_reductions_alone(monkeypatch):
    assert theorem_for(Win(SINGLE_PASS, ())) == WIN_THEOREM
    assert theorem_for(loss("twins", "at-hand", "safe-moves", at_most=9)) == LOSS_THEOREM
    assert theorem_for(loss("at-hand", "safe-moves")) == LOSS_THEOREM
    unproved = replace(reductions._TERMS[Reduction.REACH], proved_with_twins=False)
    monkeypatch.setitem(reductions._TERMS, Reduction.REACH, unproved)
    assert theorem_for(loss("twins", "reach")) is None
