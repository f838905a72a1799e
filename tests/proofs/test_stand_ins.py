"""What the refinement proof trusts: its stand-ins behave as the real cards, piles and rules."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardproof import testing
from cardproof.canfield import transition
from cardproof.canfield.moves import DEAL, REDEAL, TO_FOUNDATION, TO_TABLEAU
from cardproof.canfield.rules import FIELD_VALUES
from cardproof.cards import PACK
from cardproof_proofs.canfield.bridge import EngineRules, numbers, spec_move, spec_rules, spec_table
from cardproof_proofs.canfield.engine import engine_step
from cardproof_proofs.canfield.stand_ins import SymCard, SymPile, as_pile
from cardproof_proofs.symbolic import SymInt
from cardproof_spec.canfield.rules import is_supported
from support.rule_sets import any_rules, family_rules

INDICES = range(-5, 6)


def stand_in(cards):
    return SymPile(
        len(cards), cards.__getitem__, lambda card: cards.index(card) if card in cards else -1
    )


def contents(pile):
    pile = as_pile(pile)
    return tuple(pile.at(index) for index in range(pile.length))


def test_every_card():
    for number, card in enumerate(PACK):
        double = SymCard(number)
        seen = double.rank.term, double.suit.term, double.is_red.term
        assert seen == (card.rank, card.suit, card.is_red)
        assert [bool(double == SymCard(n)) for n in range(52)] == [card == each for each in PACK]


@given(st.randoms().map(any_rules))
def test_any_rule_set(rules):
    double = EngineRules(spec_rules(rules), bool)
    assert is_supported(spec_rules(rules)) and double.known() == rules
    for build in *FIELD_VALUES["build"], "rank":
        assert bool(double.build == build) == (rules.build == build)


@pytest.mark.parametrize("cards", [(), (7,), (7, 3), (7, 3, 9, 1)])
def test_a_pile_is_a_tuple(cards):
    pile = stand_in(cards)
    assert bool(pile) == bool(cards)
    for index in INDICES:
        if -len(cards) <= index < len(cards):
            assert pile[index].term == pile[SymInt(index)].term == cards[index]
        else:
            with pytest.raises(IndexError):
                pile[index]
    for start, stop in product([None, *INDICES], repeat=2):
        part, real = pile[start:stop][::-1], cards[start:stop][::-1]
        assert contents(part) == real
        assert [SymCard(card) in part for card in (7, 3, 9, 1)] == [c in real for c in (7, 3, 9, 1)]
        assert [part.index(SymCard(card)).term for card in real] == list(range(len(real)))


@given(testing.states(rules=family_rules))
def test_the_transition_runs_on_stand_ins_as_on_real_cards(state):
    cards = {*state.waste[-2:], *state.reserve[-2:], *sum(state.tableau, ())[-6:], PACK[0]}
    card_moves = [move for card in cards for move in (TO_FOUNDATION[card], *TO_TABLEAU[card])]
    for move in (DEAL, REDEAL, *card_moves):
        real = transition.step(state.rules, state._layout, move)
        double = engine_step(spec_rules(state.rules), spec_table(state), spec_move(move))
        if isinstance(real, transition.Refusal):
            assert double is real
        else:
            real = transition.Layout(*real)
            assert (double.base.term, double.redeals.term) == (real.base, real.redeals)
            assert list(map(contents, piles(double))) == [tuple(numbers(p)) for p in piles(real)]


def piles(layout):
    return *layout.foundations, *layout.tableau, layout.reserve, layout.stock, layout.waste
