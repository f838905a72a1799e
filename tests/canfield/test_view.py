"""A view holds what has been seen, all of it, and nothing else."""

import pickle
from collections import Counter
from dataclasses import FrozenInstanceError

import pytest

from cardproof import Card, CardproofError, IllegalMoveError
from cardproof.canfield import Rules, View, deal
from support.laid_out import position
from support.positions import any_position, sweeps
from support.rule_sets import ORIGINAL_RULES

NAMES = "foundations", "tableau", "reserve", "stock", "waste", "rules"


def random_game(rng, turns=40):
    """Yields the start, the moves so far and the state, from a deal or from mid-game."""
    rules = rng.choice(ORIGINAL_RULES)
    start = rng.choice([any_position(rng, rules), deal(seed=rng.randrange(2**32), rules=rules)])
    state, moves = start, []
    while state.legal_moves() and len(moves) < turns:
        moves = [*moves, rng.choice(state.legal_moves())]
        state = state.apply(moves[-1])
        yield start, moves, state


def in_sight(state):
    piles = *state.foundations, *state.tableau, state.reserve[-1:], state.waste
    return {card for pile in piles for card in pile}


def changed(view, **piles):
    return View(**{name: getattr(view, name) for name in NAMES} | piles)


@sweeps(30)
def test_a_view_has_seen_exactly_the_cards_that_were_ever_in_sight(rng):
    seen = set()
    for start, moves, state in random_game(rng):
        seen |= in_sight(start) | in_sight(state)
        view = View.of(start, moves)
        hidden = {*state.reserve, *state.stock} - seen
        assert view.unseen == (hidden if len(hidden) > 1 else set())
        for name in "reserve", "stock", "waste":
            blanked = tuple(None if c in view.unseen else c for c in getattr(state, name))
            assert getattr(view, name) == blanked
        assert (view.legal_moves(), view.net) == (state.legal_moves(), state.net)


@sweeps(30)
def test_games_that_differ_only_in_unseen_cards_have_one_view(rng):
    for start, moves, state in list(random_game(rng))[-1:]:
        view = View.of(start, moves)
        sample = view.sample(seed=rng.randrange(100))
        swap = dict(zip(state.reserve + state.stock, sample.reserve + sample.stock, strict=True))
        piles = {name: getattr(start, name) for name in NAMES}
        for name in "reserve", "stock":
            piles[name] = [swap.get(card, card) for card in piles[name]]
        other = View.of(type(start)(**piles), moves)
        assert (other, hash(other), repr(other)) == (view, hash(view), repr(view))
        assert pickle.dumps(other) == pickle.dumps(view)
        assert pickle.loads(pickle.dumps(view)) == eval(repr(view), {"View": View, "Rules": Rules})
        assert changed(view) == view


@sweeps(30)
def test_a_view_that_is_told_each_card_keeps_up_with_the_game(rng):
    view = None
    for start, moves, state in random_game(rng):
        view = view or View.of(start)
        cards = [card for card in state.reserve[-1:] + state.waste if card in view.unseen]
        source = "stock" if moves[-1].kind == "deal" else "reserve"
        assert view.turns_up(moves[-1]) == (source,) * len(cards)
        view = view.apply(moves[-1], cards)
        assert view == View.of(start, moves)


def test_a_forgotten_waste_card_is_turned_up_when_it_is_uncovered_or_dealt():
    view = changed(View.of(position("KC", waste="KH KD KS")), waste="?? ?? KS")
    assert view.turns_up("KS>F") == ("waste",)
    assert view.apply("KS>F", "KH").waste == (Card("KD"), Card("KH"))
    assert view.apply("redeal").turns_up("deal") == ("stock", "stock")


def test_each_order_of_the_unseen_cards_is_as_likely():
    view = View.of(position("KC", reserve="KH KD QC", stock="KS"))
    counts = Counter(view.sample(seed=seed) for seed in range(3000))
    assert len(counts) == 6 and all(420 < count < 580 for count in counts.values())
    assert all(View.of(state) == view for state in counts)
    assert view.sample(seed=5) == view.sample(seed=5)


def test_a_view_is_frozen():
    with pytest.raises(FrozenInstanceError):
        View.of(deal(seed=1)).unseen = frozenset()


def test_a_refusal_does_not_say_where_an_unseen_card_is():
    start = deal(seed=1)
    for card in start.reserve[0], start.stock[0]:
        with pytest.raises(IllegalMoveError, match=f"{card} has not been turned up$"):
            View.of(start).apply(f"{card}>F")


SMALL = position("KC", reserve="KH KD QC", stock="QS KS")


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda view: view.apply("QC>F"), "turns up 1 unseen card, not 0"),
        (lambda view: view.apply("QC>F", "KC"), "KC has already been seen"),
        (lambda view: view.apply("deal", "KS KS"), "KS has already been seen"),
        (lambda view: view.apply("KC>F"), "foundation needs QC"),
        (lambda view: view.follow("deal", SMALL), "not the state to which deal leads"),
        (lambda view: view.sample(seed="1"), "a seed is a whole number"),
        (lambda view: changed(view, reserve="QC ?? ??"), "top of the reserve is face up"),
        (lambda view: changed(view, stock="??", waste="??"), "top of the waste is face up"),
        (lambda view: changed(view, tableau=["??", "", "", ""]), "in the tableau is face up"),
        (lambda view: changed(view, stock="??"), "51 cards, seen or not"),
        (lambda view: changed(view, stock="?? KC"), "KC is repeated"),
        (lambda view: changed(view, rules="pysol"), "pile 2 is empty"),
        (lambda view: View.of(view), "is not a State"),
        (lambda view: View.of(SMALL, "deal"), "not a list of moves"),
    ],
)
def test_bad_input_is_refused_with_its_cause(attempt, words):
    with pytest.raises(CardproofError, match=words):
        attempt(View.of(SMALL))


def test_one_who_sees_only_the_top_card_learns_the_others_as_they_are_uncovered():
    start = deal(seed=1)
    view, state = View.of(start, ["deal"], sees="top"), start.apply("deal")
    assert view.waste == (None, None, state.waste[-1]) and view.turns_up("deal") == ("stock",)
    assert view != View.of(start, ["deal"]) and len(view.unseen) == 45
    assert pickle.loads(pickle.dumps(view)) == view == eval(repr(view))
    with pytest.raises(CardproofError, match='sees is "all" or "top"'):
        View.of(start, sees="some")
