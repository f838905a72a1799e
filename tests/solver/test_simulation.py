"""One real move is matched in each relaxed game, by the kernel's own generators.

A relaxed position *lags* a real one if it differs only in having free cards still at hand.
"""

from collections import Counter
from itertools import permutations

import pytest

from cardproof.solver.encoding import Encoding
from cardproof.solver.kernel.games import LayoutGame, TwinGame
from cardproof_proofs.theorems.solver.models import twin_game
from cardproof_proofs.theorems.solver.models.words import games
from solver.positions import ALL_RULES, any_position, sweeps
from solver.successors import engine_successors, members, piles_of


@pytest.mark.parametrize("kind", [LayoutGame, TwinGame])
@sweeps(1)
def test_every_real_move_is_matched(kind, rng):
    for rules in ALL_RULES:
        follow_a_random_game(rng, any_position(rng, rules), kind, moves=12)


def follow_a_random_game(rng, state, kind, moves):
    encoding = Encoding(state)
    dealt = rng.choice((0, 34, rng.randint(0, len(encoding.talon))))
    game = encoding.game(kind, dealt=dealt, plays_safe=False)
    start, relaxed = state, game.settled(encoding.start(game))
    for _ in range(moves):
        choices, matches = [relaxed, *game.moves_from(relaxed)], []
        for after in engine_successors(state):
            real = _exact_position(after)
            lagging = [choice for choice in choices if _lags(game, choice, real)]
            assert lagging, f"with {dealt} dealt from {start}, no match for {state} to {after}"
            matches.append((after, rng.choice(lagging)))
        if not matches:
            return
        state, relaxed = rng.choice(matches)


@sweeps(2)
def test_the_theorems_state_the_twin_games_conditions(rng):
    """The reserve's top is placed in just the ways that the proofs' model of the game gives."""
    chains = 0
    for rules in ALL_RULES:
        encoding = Encoding(any_position(rng, rules))
        game = encoding.game(TwinGame, dealt=rng.randint(0, 20), plays_safe=False)
        here = game.settled(encoding.start(game))
        for _ in range(15):
            choices = game.moves_from(here)
            if not (choices and (size := here[3] >> 42 & 15)):
                break
            top = encoding.reserve[size - 1]
            ways = [after for after in choices if after[3] >> 52 == top + 64 * games.TABLEAU]
            assert len(ways) == _ways_by_the_model(game, here, top), encoding.state
            chains += any(after[0] & ~here[0] & game.free for after in ways)
            here = rng.choice(choices)
    assert chains


def _ways_by_the_model(game, position, card):
    tableau, founded, bottoms, _ = position
    starts = wanted = games.parents(games.pairs_of(1 << card)) & game.buildable
    if bottoms:
        room = twin_game.room_with_bottoms(tableau, bottoms)
    else:
        piles = games.pile_starts(tableau, game.buildable).bit_count()
        assert piles <= 4, "the kernel's array of chains counts on this"
        if piles < 4:
            return 1
        room = twin_game.room_by_counts(tableau, game.buildable)
        starts |= twin_game.parents_of_piles(tableau, game.buildable)
    if wanted & room:
        return 1
    hand = games.pairs_of(game.free & ~(tableau | founded))
    return (starts & twin_game.chain_starts(room, hand, game.buildable)).bit_count()


def _exact_position(state):
    encoding = Encoding(state)
    return encoding.start(encoding.game(LayoutGame))


def _lags(game, relaxed, real):
    tableau, founded, bottoms, rest = relaxed
    real_tableau, real_founded, real_bottoms, real_rest = real
    if (tableau ^ real_tableau | founded ^ real_founded) & ~game.free or founded & ~real_founded:
        return False
    assert rest >> 42 & 15 == real_rest >> 42 & 15 and not tableau & founded
    if not game.forgets_layout:
        return _piles_lag(game.free, piles_of(relaxed), piles_of(real))
    keeps_bottoms = game.autofill and rest >> 42 & 15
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
