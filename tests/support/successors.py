"""Compares the kernel's moves with the engine's, up to dealing and the order of the piles."""

from cardproof.canfield import State
from cardproof.canfield.moves import DEAL, REDEAL
from cardproof.canfield.reasons import foundation_card
from cardproof.cards import Suit
from cardproof.solver.pairs.encoding import Encoding, card_numbers
from cardproof.solver.pairs.games import LayoutGame
from cardproof.solver.pairs.packing import (
    crossed_pairs,
    foundation_height,
    reserve_size,
    waste_size,
)
from support.searching import pairs_game

_SLOTS_IN_REACH = {}


def assert_kernel_agrees(state):
    """The exact game, without safe moves, has just the engine's successors."""
    encoding = Encoding(state)
    game = pairs_game(encoding, LayoutGame, plays_safe=False)
    assert_same_successors(state, game, encoding.start(game))


def assert_same_successors(start, game, position):
    state = decoded(start, position)
    by_kernel = [essence(decoded(start, after)) for after in game.moves_from(position)]
    assert set(by_kernel) == set(map(essence, engine_successors(state))), state
    assert len(by_kernel) == len(set(by_kernel)), f"a move is listed twice at {state}"


def engine_successors(state):
    """After each card move, with whatever dealing brings that card to the top of the waste."""
    for dealt in _dealings(state):
        for move in dealt.legal_moves():
            if move.card is not None and (dealt is state or move.card in dealt.waste[-1:]):
                yield dealt.apply(move)


def essence(state):
    """A position without its piles' order, and with the cards in reach for the waste's size."""
    talon = state.waste + state.stock[::-1]
    key = state.rules.draw, state.rules.passes, len(talon), len(state.waste)
    if key not in _SLOTS_IN_REACH:
        _SLOTS_IN_REACH[key] = frozenset(len(dealt.waste) for dealt in _dealings(state)) - {0}
    return frozenset(state.tableau), state.foundations, state.reserve, talon, _SLOTS_IN_REACH[key]


def decoded(start, position):
    """The engine's state for a position of the exact game that began at `start`."""
    tableau, founded, _, details = position
    numbers = card_numbers(start.base)
    cards = {number: card for card, number in numbers.items()}
    foundations = [
        [foundation_card(start.base, suit, up) for up in range(foundation_height(details, suit))]
        for suit in Suit
    ]
    assert founded == sum(1 << numbers[card] for pile in foundations for card in pile)
    piles = [[cards[number] for number in pile] for pile in piles_of(position)]
    talon = [
        card
        for card in start.waste + start.stock[::-1]
        if not (tableau | founded) >> numbers[card] & 1
    ]
    waste = waste_size(details)
    assert waste <= len(talon)
    return State(
        foundations=foundations,
        tableau=piles + [[]] * (4 - len(piles)),
        reserve=start.reserve[: reserve_size(details)],
        waste=talon[:waste],
        stock=talon[waste:][::-1],
        rules=start.rules,
    )


def piles_of(position):
    """The piles of a position of the layout game, as card numbers from the bottom up."""
    tableau, _, bottoms, details = position
    over = {
        (card + 1) % 26 + 26 * (card // 26 ^ crossed_pairs(details) >> card % 26 & 1): card
        for card in members(tableau & ~bottoms)
    }
    piles = [[bottom] for bottom in members(bottoms)]
    for pile in piles:
        while pile[-1] in over:
            pile.append(over[pile[-1]])
    assert sorted(card for pile in piles for card in pile) == members(tableau)
    return piles


def members(cards):
    return [card for card in range(52) if cards >> card & 1]


def _dealings(state):
    sizes = set()
    while len(state.waste) not in sizes:
        sizes.add(len(state.waste))
        yield state
        if state.stock:
            state = state.apply(DEAL)
        elif state.waste and state.rules.passes is None:
            state = state.apply(REDEAL)
