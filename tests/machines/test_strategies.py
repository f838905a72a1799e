import pytest
from hypothesis import find, given
from hypothesis import strategies as st

from cardproof import CardproofError, testing
from cardproof.canfield import Rules


@given(st.data(), st.integers(0, 51))
def test_states_leave_the_cards_asked_for(data, left):
    state = data.draw(testing.states(rules="pysol", min_cards_left=left, max_cards_left=left))
    assert (state.foundation_cards, state.rules.name) == (52 - left, "pysol")


@given(testing.deals(rules=Rules(draw=1)))
def test_deals_are_openings(state):
    assert (len(state.reserve), len(state.stock), state.rules.draw) == (13, 34, 1)


def test_states_shrink_towards_a_win():
    assert find(testing.states(), lambda state: True).is_won


@pytest.mark.parametrize(
    "arguments",
    [
        {"rules": "klondike"},
        {"max_cards_left": 52},
        {"min_cards_left": -1},
        {"min_cards_left": 9, "max_cards_left": 8},
        {"max_cards_left": "9"},
    ],
)
def test_bad_arguments_are_refused_at_once(arguments):
    with pytest.raises(CardproofError):
        testing.states(**arguments)
