"""The parts of the engine that the proofs do not run, against the spec on random positions."""

from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from cardproof import CardproofError, testing
from cardproof.canfield import State
from cardproof_proofs.canfield.bridge import numbers, spec_rules, spec_table
from cardproof_spec.canfield.money import is_won
from cardproof_spec.canfield.moves import is_legal
from cardproof_spec.canfield.shortcuts import dealing_reaches
from cardproof_spec.canfield.table import TALON, laid_out
from support.opinions import card_moves, is_valid
from support.rule_sets import family_rules


@given(testing.states(rules=family_rules))
def test_stuck_means_no_play_wherever_dealing_leads(state):
    rules, table = spec_rules(state.rules), spec_table(state)
    talon = table.length(TALON)
    tops = [
        slot
        for slot in range(talon)
        if dealing_reaches(rules, talon, table.waste, slot, table.redeals)
    ]
    views = [table, *(replace(table, waste=slot + 1) for slot in tops)]
    can_play = any(is_legal(rules, view, move) for view in views for move in card_moves(view))
    assert state.is_stuck == (not can_play and not is_won(table))


@given(testing.states(rules=family_rules), family_rules, st.data())
def test_a_state_can_be_built_exactly_when_the_invariant_holds(state, other_rules, data):
    zones = [state.reserve, state.waste + state.stock[::-1], *state.tableau, *state.foundations]
    for _ in range(8):
        others = replace(other_rules, piles=state.rules.piles)
        rules = data.draw(st.sampled_from([state.rules, others]))
        changed = [list(zone) for zone in zones]
        source = data.draw(st.sampled_from([zone for zone in changed if zone]))
        card = source.pop(data.draw(st.sampled_from([-1, 0, len(source) // 2])))
        card = data.draw(st.just(card) | st.just(card) | testing.cards())
        data.draw(st.sampled_from(changed)).append(card)
        reserve, waste, tableau, foundations = *changed[:2], changed[2:-4], changed[-4:]
        base = next((int(pile[0].rank) for pile in foundations if pile), 1)
        redeals = data.draw(st.integers(0, rules.passes or 0))
        filled = [reserve, waste, *tableau, *[[]] * (4 - len(tableau)), *foundations]
        table = laid_out(base, len(waste), [numbers(zone) for zone in filled], redeals)
        piles = {"foundations": foundations, "tableau": tableau, "reserve": reserve, "waste": waste}
        try:
            State(**piles, redeals=redeals, rules=rules)
        except CardproofError:
            assert not is_valid(spec_rules(rules), table)
        else:
            assert is_valid(spec_rules(rules), table)
