"""The checker's knots, against their definition on real piles."""

import random
from collections import Counter
from dataclasses import replace
from itertools import chain, islice, pairwise

import pytest

from cardproof import CardproofError, check
from cardproof.certificate.header import format_header
from cardproof.certificate.reductions import BUILT_IN, Reduction
from support.exploring import start_record
from support.forging import LOSS_THEOREM, forged, one_set, opened
from support.positions import position
from support.rule_sets import ORIGINAL_RULES
from support.searching import best_line

_WRAPPING = [rules for rules in ORIGINAL_RULES if rules.groups == "pile" and rules.build_on_base]


def largest_knot(state):
    def height(card):
        return (card.rank - state.base) % 13

    def is_held(card):
        follows = any(each.suit == card.suit and height(each) < height(card) for each in knot)
        return follows or lying_on.get(card) in knot

    lying_on = dict(chain(*map(pairwise, state.tableau)))
    knot = set(chain(*state.tableau))
    while loose := {card for card in knot if not is_held(card)}:
        knot -= loose
    return knot


def wrapped_positions():
    chance = random.Random(16)
    while True:
        rules = chance.choice(_WRAPPING)
        state = position(chance, rules, chance.randint(40, 51), longest=chance.randint(1, 13))
        if any(card.rank == state.base for pile in state.tableau for card in pile[:-1]):
            yield state


def with_its_start_alone(path, state, *names):
    loss = one_set(state, BUILT_IN.union(map(Reduction, names)), None, 1)
    path.write_bytes(format_header(loss))
    return forged(path, opened(path)[0], [start_record(loss)])


def test_a_position_needs_no_moves_just_if_it_has_a_knot(tmp_path):
    path, met = tmp_path / "knot.cert", Counter()
    for state in islice(wrapped_positions(), 200):
        if check(with_its_start_alone(path, state)):
            continue  # it has no moves at all
        found, is_knotted = (
            check(with_its_start_alone(path, state, "knots")),
            bool(largest_knot(state)),
        )
        assert (found.theorem == LOSS_THEOREM) == is_knotted
        assert not is_knotted or best_line(state, 300)[1] < 52
        met[is_knotted] += 1
    assert min(met[True], met[False]) >= 20


def test_a_knot_proves_nothing_where_a_top_card_moves_or_of_a_payout(tmp_path):
    path, state = tmp_path / "knot.cert", next(filter(largest_knot, wrapped_positions()))
    header, records = opened(with_its_start_alone(path, state, "knots"))
    assert check(path)
    payout = forged(path, header, records, version=2, at_most=50, moves=[])
    assert "knots cannot bound a payout" in check(payout).reason
    looser = state.with_rules(replace(state.rules, groups="top-or-pile"))
    with pytest.raises(CardproofError, match="do not support groups='top-or-pile'"):
        check(with_its_start_alone(path, looser, "knots"))
