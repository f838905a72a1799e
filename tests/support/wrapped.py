"""Positions with a card built on a base card, and wins from them that hang on one move."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import starmap
from random import Random
from typing import NamedTuple

from cardproof.canfield import State
from cardproof.canfield.reasons import foundation_card
from cardproof.canfield.transition import stacks, stock_size
from cardproof.cards import PACK, Rank, Suit
from cardproof.solver.pairs.encoding import Encoding
from cardproof.solver.pairs.games import LayoutGame
from support.positions import position
from support.rule_sets import ORIGINAL_RULES
from support.searching import TooLarge, refutes

_BUDGET = 500


class Win(NamedTuple):
    line: list[State]
    """Every position up to the win, as the engine played them."""
    losing: State
    """One move from the first of them, and without a win that the search could find."""


def wrapped_position(rng, rules):
    """One pile or two run past a base card, if the rules build on those."""
    if not rules.build_on_base:
        return position(rng, rules, rng.randint(16, 34))
    base = rng.choice(list(Rank))
    unstarted = rng.sample(list(Suit), rng.choice((1, 1, 2)))
    least = rng.choice((0, 5, 9))
    heights = [0 if suit in unstarted else rng.randint(max(1, least), 12) for suit in Suit]
    foundations = [
        [foundation_card(base, suit, up) for up in range(heights[suit])] for suit in Suit
    ]
    pool = [card for card in PACK if card not in foundations[card.suit]]
    rng.shuffle(pool)
    tableau = [[foundation_card(base, suit, 0)] for suit in unstarted]
    pool = [card for card in pool if [card] not in tableau]
    while len(tableau) < rules.piles:
        tableau.append([pool.pop()])

    def extend(pile, *, upwards):
        for card in pool:
            if stacks(rules, base, *((card, pile[-1]) if upwards else (pile[0], card))):
                pile.insert(len(pile) if upwards else 0, card)
                return pool.remove(card)
        return None

    for pile in tableau:
        for _ in range(rng.choice((1, 1, 2, 3, 4)) - (pile[0].rank != base)):
            extend(pile, upwards=True)
        for _ in range(rng.choice((0, 0, 1, 2))):
            extend(pile, upwards=False)
    size = max(
        rng.randint(0, min(rules.reserve_size, len(pool) // 2)), len(pool) - stock_size(rules)
    )
    reserve, talon = pool[:size], pool[size:]
    turned = rng.randint(0, len(talon))
    return State(
        foundations=foundations,
        tableau=tableau,
        reserve=reserve,
        waste=talon[:turned],
        stock=talon[turned:],
        rules=rules,
    )


def unreduced_best(state, budget=_BUDGET):
    """The most foundation cards found with no reduction at all, and the kernel's line to them."""
    found = [(state.foundation_cards, ())]
    with suppress(TooLarge):
        refutes(
            state,
            LayoutGame,
            budget=budget,
            on_line=lambda cards, line: found.append((cards, line())),
            uses_reach=False,
            plays_safe=False,
        )
    return found[-1]


def played(state, line):
    states = [state]
    for move in Encoding(state).moves(line):
        states.append(states[-1].apply(move))
    return states


def narrow_win(rng, state):
    """Play at random, off the foundations where possible, and stop before the move that loses."""
    last = None
    for _ in range(12):
        cards, line = unreduced_best(state)
        if cards < 52:
            return last and Win(played(*last), state)
        if state.is_won:
            break
        last, moves = (state, line), state.legal_moves()
        state = state.apply(rng.choice([m for m in moves if m.kind != "foundation"] or moves))
    return None


def narrow_wins(rng):
    """Each rule set is tried, and again with whole piles that wrap. Like `rng`s share the work."""
    wrapping = [replace(rules, groups="pile", build_on_base=True) for rules in ORIGINAL_RULES]
    tasks = [(rules, rng.getrandbits(32)) for rules in ORIGINAL_RULES + wrapping]
    rng.shuffle(tasks)
    return filter(None, starmap(_first_narrow_win, tasks))


@lru_cache(2 * len(ORIGINAL_RULES))
def _first_narrow_win(rules, seed):
    rng = Random(seed)
    for _ in range(40):
        if win := narrow_win(rng, wrapped_position(rng, rules)):
            assert win.line[-1].is_won
            return win
    return None
