"""Views with chosen cards unseen, and games in which advice is followed."""

from dataclasses import replace

from cardproof import advise
from cardproof.canfield import View
from support.rule_sets import ORIGINAL_RULES, any_rules


def many_rules(rng):
    """The original 96, and as many more from the whole family."""
    return [*ORIGINAL_RULES, *(any_rules(rng) for _ in ORIGINAL_RULES)]


def fair_moves(view):
    return advise(view).moves


def view_of(state, unseen=()):
    """Every card but these has been seen."""
    piles = {
        name: [None if card in unseen else card for card in getattr(state, name)]
        for name in ("reserve", "stock", "waste")
    }
    others = {name: getattr(state, name) for name in ("foundations", "tableau", "redeals", "rules")}
    return View(**piles, **others)


def any_view(rng, state):
    """As in play, or with any buried cards unseen, as someone might type in."""
    if rng.random() < 0.5:
        return View.of(state)
    reserve = () if state.rules.open_reserve else state.reserve[:-1]
    buried, chance = reserve + state.stock + state.waste[:-1], rng.random()
    return view_of(state, {card for card in buried if rng.random() < chance})


def reshuffled(rng, start, cards):
    """The same deal, but for the places of those cards."""
    cards = sorted(cards, key=str)
    swap = dict(zip(cards, rng.sample(cards, len(cards)), strict=True))
    piles = {name: getattr(start, name) for name in ("reserve", "stock", "waste")}
    return replace(start, **{name: [swap.get(it, it) for it in piles[name]] for name in piles})


def followed(player, state, view, *, moves_taken=None):
    """The last view. The engine plays each move, and no view may come twice."""
    asked = set()
    while moves := player(view):
        assert view not in asked, f"the advice goes round in a circle from {view}"
        asked.add(view)
        for index, move in enumerate(moves[:moves_taken], start=1):
            assert index == len(moves) or not view.turns_up(move)
            state = state.apply(move)
            view = view.follow(move, state)
    return view
