"""The proofs' stand-in for a word computes what the kernel's source computes."""

import inspect

import pytest
import z3
from hypothesis import given
from hypothesis import strategies as st

from cardproof_proofs.theorems.solver.models.words import WIDTH, Word, at_least, games

SETS = st.integers(0, games.ALL)
RULES = "twins pairs_of tally parents children successors next_up safe_cards covered pile_starts"


def known(bits):
    return Word(z3.BitVecVal(bits, WIDTH))


def test_the_proofs_read_the_source_not_the_binary():
    assert games.__file__.endswith("games.py") and inspect.isfunction(games.parents)


@given(SETS, SETS)
def test_each_bit_rule_gives_the_same_on_words_and_numbers(cards, others):
    for name in RULES.split():
        rule = getattr(games, name)
        second = others & games.PAIRS if name == "covered" else others
        arguments = (cards, second)[: len(inspect.signature(rule).parameters)]
        assert z3.simplify(rule(*map(known, arguments)).term).as_long() == rule(*arguments), name


@pytest.mark.parametrize("cards", [0, 1 << 51, 1 | 1 << 26, 0b111 << 24, 15 << 48, games.ALL])
def test_counting_in_unary(cards):
    counts = [z3.is_true(z3.simplify(z3.And(fact))) for fact in at_least(known(cards), 5)]
    assert counts == [cards.bit_count() >= n for n in range(6)]


@pytest.mark.parametrize("misuse", [bool, lambda word: word + 1, lambda word: word << WIDTH])
def test_what_the_stand_in_cannot_follow_raises(misuse):
    with pytest.raises((TypeError, ValueError)):
        misuse(known(1))
