"""The proofs' stand-in for a word computes what the kernel's source computes."""

import inspect

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardproof_proofs.logic.terms import Unprovable
from cardproof_proofs.theorems.solver.models.source import BitRules, games
from cardproof_proofs.theorems.solver.models.words import WIDTH, Word, at_least

SETS = st.integers(0, games.ALL)
RULES = """twins pairs_of tally parents children successors next_up unneeded safe_cards
higher_in_suit covered pile_starts"""


def known(bits):
    return Word(bool(bits >> place & 1) for place in range(WIDTH))


def test_the_proofs_read_the_source_not_the_binary():
    assert inspect.getsourcefile(games.parents).endswith("games.py")


@pytest.mark.parametrize(
    "body",
    [
        "return 0 if isinstance(cards, int) else cards",
        "return 0 if cards is ALL else cards",
        "return cards.bit_count()",
        "try:\n        return cards\n    except TypeError:\n        return 0",
    ],
)
def test_a_bit_rule_that_could_tell_a_stand_in_from_a_number_is_refused(body, tmp_path):
    (tmp_path / "wrong.py").write_text(f"ALL = 1\ndef twins(cards):\n    {body}\n")
    with pytest.raises(Unprovable, match="may not use"):
        BitRules(str(tmp_path / "wrong")).twins  # noqa: B018


@given(SETS, SETS)
def test_each_bit_rule_gives_the_same_on_words_and_numbers(cards, others):
    for name in RULES.split():
        rule = getattr(games, name)
        second = others & games.PAIRS if name == "covered" else others
        arguments = (cards, second)[: len(inspect.signature(rule).parameters)]
        assert rule(*map(known, arguments)).bits == known(rule(*arguments)).bits, name


@given(SETS, SETS)
def test_sums_and_comparisons(cards, others):
    for other in others, cards, cards | others:
        assert (known(cards) == other) is (cards == other)
        assert (known(cards) ^ other).bits == known(cards ^ other).bits
        assert (known(cards) + known(other)).bits == known(cards + other).bits
        assert known(cards).lies_in(other) is (cards & ~other == 0)
        assert known(cards).meets(other) is (cards & other != 0)


@pytest.mark.parametrize("cards", [0, 1 << 51, 1 | 1 << 26, 0b111 << 24, 15 << 48, games.ALL])
def test_counting_in_unary(cards):
    assert at_least(known(cards), 5) == [cards.bit_count() >= n for n in range(6)]


@pytest.mark.parametrize("misuse", [bool, lambda word: word * 2, lambda word: word << WIDTH])
def test_what_the_stand_in_cannot_follow_raises(misuse):
    with pytest.raises((TypeError, ValueError)):
        misuse(known(1))
