"""The theorems' "look alike" is the equality of views."""

from collections import Counter
from random import Random

from cardproof.canfield import State, View
from cardproof_proofs.canfield.bridge import numbers, spec_rules, spec_table
from cardproof_proofs.theorems.canfield.views import look_alike, uncovers_nothing
from support.positions import any_position
from support.rule_sets import any_rules


def rebuilt(kind, state, change, moved=0):
    """The state with `change` made to its loose cards, and some moved from stock to waste."""
    stock, waste = state.stock[moved:], state.stock[:moved] + state.waste
    return kind(
        foundations=state.foundations,
        tableau=state.tableau,
        reserve=map(change, state.reserve),
        stock=map(change, stock),
        waste=map(change, waste),
        redeals=state.redeals,
        rules=state.rules,
    )


def view_without(state, unseen):
    """None if one of the cards is in plain sight."""
    if unseen & {
        *(state.reserve if state.rules.open_reserve else state.reserve[-1:]),
        *state.waste[-1:],
    }:
        return None
    return rebuilt(View, state, lambda card: None if card in unseen else card)


def cases(count):
    rng = Random(0)
    for _ in range(count):
        state = any_position(rng, any_rules(rng))
        buried = (
            state.reserve[:-1] * (not state.rules.open_reserve) + state.stock + state.waste[:-1]
        )
        if len(buried) > 1:
            yield rng, state, set(rng.sample(buried, rng.randint(2, len(buried))))


def test_tables_look_alike_exactly_when_their_views_are_equal():
    outcomes = Counter()
    for rng, state, unseen in cases(300):
        view = view_without(state, unseen)
        other = view.sample(seed=rng.randrange(100))
        one, two = rng.sample(other.reserve + other.stock + other.waste, 2)
        swap = {one: two, two: one}
        others = [
            other,
            rebuilt(State, other, lambda card, swap=swap: swap.get(card, card)),
            rebuilt(State, other, lambda card: card, moved=1),
        ]
        for each in others:
            tables = spec_table(state), spec_table(each)
            alike = look_alike(spec_rules(state.rules), *tables, numbers(unseen).__contains__)
            assert alike == (view_without(each, unseen) == view)
            outcomes[alike] += 1
    assert min(outcomes[True], outcomes[False]) > 200


def test_a_move_that_turns_up_no_card_uncovers_nothing():
    outcomes = Counter()
    for _, state, unseen in cases(200):
        view = view_without(state, unseen)
        for move in state.legal_moves():
            quiet = uncovers_nothing(spec_table(state.apply(move)), numbers(unseen).__contains__)
            if move.kind == "deal" and state.rules.draw > 1:
                assert quiet or view.turns_up(move)  # it also shows the cards that it buries
            else:
                assert quiet == (not view.turns_up(move))
            outcomes[quiet] += 1
    assert min(outcomes[True], outcomes[False]) > 50
