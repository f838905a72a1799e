import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

from cardproof import CardproofError, testing
from cardproof.canfield import PRESETS, Rules
from cardproof.canfield.rules import FIELDS
from cardproof.testing.rare import rare_state
from support.rule_sets import ORIGINAL_RULES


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
        {"rules": "storehouse", "min_cards_left": 49},
    ],
)
def test_bad_arguments_are_refused_at_once(arguments):
    with pytest.raises(CardproofError):
        testing.states(**arguments)


@pytest.mark.parametrize("rules", PRESETS)
def test_rare_states_reach_the_edges_of_each_preset(rules):
    rules, cards_left = PRESETS[rules], (2, 20, 45, 51)
    found = [rare_state(rules, left, seed) for left in cards_left for seed in range(25)]
    assert {state.rules for state in found} == {rules}
    assert max(len(pile) for state in found for pile in state.tableau) >= 12
    assert any(() in state.tableau for state in found)
    assert {len(state.stock) for state in found} >= {0, 1, 2}
    assert max(state.redeals for state in found) == (rules.passes or 1) - 1


@given(testing.rules(), testing.deals(), testing.states())
def test_the_defaults_draw_only_the_rules_that_they_drew_in_the_first_release(rules, deal, state):
    assert {rules, deal.rules, state.rules} <= set(ORIGINAL_RULES)


@pytest.mark.parametrize("field", FIELDS)
def test_the_family_varies_every_rule(field):
    def is_changed(rules):
        return getattr(rules, field) != FIELDS[field].default

    unshrunk = settings(phases=[Phase.generate])
    assert is_changed(find(testing.rules(family=True), is_changed, settings=unshrunk))


@given(testing.states(rules=testing.rules(family=True), min_cards_left=45))
def test_full_positions_are_drawn_under_any_rules(state):
    assert state.foundation_cards <= 7
