"""One real move is matched in each relaxed game, by the kernel's own generators.

A relaxed position *lags* a real one if it differs only in having free cards still at hand.
"""

from collections import Counter
from itertools import chain, pairwise, permutations, product

import pytest

from cardproof.canfield import State
from cardproof.solver.pairs.encoding import Encoding, card_numbers
from cardproof.solver.pairs.games import LayoutGame, TwinGame
from cardproof.solver.pairs.packing import (
    DETAILS,
    details_of,
    move_target,
    moved_card,
    one_card_up,
    reserve_size,
    waste_size,
)
from support.positions import any_position, position, sweeps
from support.rule_sets import ORIGINAL_RULES
from support.searching import pairs_game
from support.successors import engine_successors, members, piles_of


@pytest.mark.slow
@pytest.mark.parametrize("kind", [LayoutGame, TwinGame])
@sweeps(1)
def test_every_real_move_is_matched_from_the_start(kind, rng):
    for rules in ORIGINAL_RULES:
        state = any_position(rng, rules)
        encoding = Encoding(state)
        dealt = rng.choice((0, 34, rng.randint(0, len(encoding.talon))))
        game = pairs_game(encoding, kind, dealt=dealt, plays_safe=False)
        follow_a_random_game(rng, state, game, encoding.start(game), moves=5)


@pytest.mark.slow
@pytest.mark.parametrize("kind", [LayoutGame, TwinGame])
@sweeps(4)
def test_every_real_move_is_matched_once_free_cards_are_placed(kind, rng):
    for rules in ORIGINAL_RULES:
        state = position(rng, rules, rng.randint(12, 51), longest=rng.choice((2, 4, 8)))
        follow_a_random_game(rng, state, *_midway(rng, state, kind), moves=2)


@pytest.mark.parametrize("kind", [LayoutGame, TwinGame])
def test_a_chain_wraps_from_the_base_to_the_highest_rank(kind):
    """Random play seldom shows this: KS can only be played on AH, which is at hand."""
    state = State(
        foundations=["AC", "", *([rank + suit for rank in "A23456789TJ"] for suit in "SD")],
        tableau=["2C", "4C", "6C", "8C"],
        reserve="3C 5C 7C 9C TC JC QC KC QS QD KD KH KS",
        stock="2H 3H 4H 5H 6H 7H 8H 9H TH JH QH",
        waste="AH",
    )
    encoding = Encoding(state)
    game = pairs_game(encoding, kind, dealt=0, plays_safe=False)
    real = _exact_position(state.apply("AH>T1").apply("KS>T1"))
    choices = game.moves_from(game.settled(encoding.start(game)))
    assert any(_lags(game, choice, real) for choice in choices)


def _midway(rng, state, kind):
    """A game in which most cards in view were free, and any position of it that lags the state."""
    encoding, numbers = Encoding(state), card_numbers(state.base)
    piles, foundations = (
        [[numbers[card] for card in pile] for pile in row]
        for row in (state.tableau, state.foundations)
    )
    first = 1 if state.rules.autofill and state.reserve else 0  # no space has been open yet
    in_view = chain(*(pile[first:] for pile in piles), *(pile[-2:] for pile in foundations))
    dealt = rng.randint(0, len(encoding.talon))
    encoding.talon = encoding.talon + [card for card in in_view if rng.random() < 0.8]
    game = pairs_game(encoding, kind, dealt=dealt, plays_safe=False)

    for pile, end in *product(piles, (0, -1)), *product(foundations, [-1]):
        while pile and game.free >> pile[end] & 1 and rng.random() < 0.4:
            pile.pop(end)
    founded = _as_set(chain(*foundations))
    unnamed = game.free & ~founded
    swapped = unnamed & unnamed >> 26 & rng.getrandbits(26)
    piles = [[(card + 26 * (swapped >> card % 26 & 1)) % 52 for card in pile] for pile in piles]
    links = chain(*map(pairwise, piles))
    crossed = _as_set(card % 26 for under, card in links if card // 26 != under // 26)
    waste = waste_size(encoding.start(game)[DETAILS])
    details = details_of(0 if game.forgets_layout else crossed, 0, len(state.reserve), waste)
    details += sum(len(pile) * one_card_up(suit) for suit, pile in enumerate(foundations))
    bottoms = _as_set(pile[0] for pile in piles if pile)
    return game, (_as_set(chain(*piles)), founded, bottoms, details)


def _as_set(cards):
    return sum(1 << card for card in set(cards))


def follow_a_random_game(rng, state, game, relaxed, moves):
    relaxed = game.settled(relaxed)
    assert _lags(game, relaxed, _exact_position(state))
    for _ in range(moves):
        choices, matches = [relaxed, *game.moves_from(relaxed)], []
        for after in engine_successors(state):
            real = _exact_position(after)
            lagging = [choice for choice in choices if _lags(game, choice, real)]
            assert lagging, f"{relaxed}, {game.free=}, has no match for {state} to {after}"
            matches.append((after, rng.choice(lagging)))
        if not matches:
            return
        state, relaxed = rng.choice(matches)


def _move_to(position):
    return moved_card(position[DETAILS]), move_target(position[DETAILS])


def _exact_position(state):
    encoding = Encoding(state)
    return encoding.start(pairs_game(encoding, LayoutGame))


def _lags(game, relaxed, real):
    tableau, founded, bottoms, details = relaxed
    real_tableau, real_founded, real_bottoms, real_details = real
    if (tableau ^ real_tableau | founded ^ real_founded) & ~game.free or founded & ~real_founded:
        return False
    assert reserve_size(details) == reserve_size(real_details) and not tableau & founded
    if not game.forgets_layout:
        return _piles_lag(game.free, piles_of(relaxed), piles_of(real))
    keeps_bottoms = game.autofill and reserve_size(details)
    pairs, real_pairs = (
        Counter(card % 26 for card in members(cards)) for cards in (tableau, real_tableau)
    )
    return pairs <= real_pairs and bottoms == (real_bottoms if keeps_bottoms else 0)


def _piles_lag(free, piles, real_piles):
    """Each real pile is a relaxed one, or none, with free cards under it and on it."""

    def unnamed(piles):
        named = [
            [(card % 26, None if free >> card & 1 else card) for card in pile] for pile in piles
        ]
        return named + [[]] * (4 - len(piles))

    def lies_within(pile, real):
        return any(
            real[at : at + len(pile)] == pile
            and all(name is None for _, name in real[:at] + real[at + len(pile) :])
            for at in range(len(real) - len(pile) + 1)
        )

    real_piles = unnamed(real_piles)
    fits = [[lies_within(pile, real) for real in real_piles] for pile in unnamed(piles)]
    return any(all(map(list.__getitem__, fits, order)) for order in permutations(range(4)))
