"""Between the lettered piles and the engine's moves. Only the engine says what is legal."""

from dataclasses import dataclass
from typing import Final

from cardproof.canfield import Move, State
from cardproof.canfield.transition import Pile, height
from cardproof.cards import Card
from cardproof.words import card_name, counted

FOUNDATION_KEYS: Final = ("a", "b", "c", "d")
TABLEAU_KEYS: Final = ("e", "f", "g", "h")
RESERVE_KEY: Final = "i"
WASTE_KEY: Final = "j"
PILE_KEYS: Final = (*FOUNDATION_KEYS, *TABLEAU_KEYS, RESERVE_KEY, WASTE_KEY)


@dataclass(frozen=True, slots=True)
class Grip:
    """A card that has been picked up, with any on top of it."""

    key: str
    card: Card
    as_pile: bool = False
    """It was picked up with T."""


def tableau_keys(state: State) -> tuple[str, ...]:
    return TABLEAU_KEYS[: state.rules.piles]


def pile_at(state: State, key: str) -> Pile:
    """A pile that the rules lack has no cards."""
    keys = (*FOUNDATION_KEYS, *tableau_keys(state), RESERVE_KEY, WASTE_KEY)
    piles = (*state.foundations, *state.tableau, state.reserve, state.waste)
    return piles[keys.index(key)] if key in keys else ()


def run_from(state: State, card: Card) -> Pile:
    """A card in view and those on top of it."""
    pile = pile_at(state, key_of(state, card))
    return pile[pile.index(card) :]


def run_name(state: State, card: Card) -> str:
    covering = len(run_from(state, card)) - 1
    return card_name(card) + (f" and the {counted(covering, 'card')} on it" if covering else "")


def key_of(state: State, card: Card) -> str:
    return next(key for key in PILE_KEYS if card in pile_at(state, key))


def target_key(move: Move) -> str:
    if move.card is None:
        return "space"
    return FOUNDATION_KEYS[move.card.suit] if move.pile is None else TABLEAU_KEYS[move.pile]


def move_for(state: State, grip: Grip, target: str) -> Move:
    """What the player means. Any foundation's letter stands for the card's own foundation."""
    if target in FOUNDATION_KEYS:
        return Move("foundation", grip.card)
    pile = TABLEAU_KEYS.index(target)
    if grip.as_pile:
        legal = state.legal_moves()
        for card in pile_at(state, grip.key)[:-1]:
            if (longest := Move("tableau", card, pile)) in legal:
                return longest
    return Move("tableau", grip.card, pile)


def lowest_card_up(state: State) -> Move | None:
    """Of the cards that can go up, the one least likely to be missed. The waste's comes last."""
    ready = {move.card: move for move in state.legal_moves() if move.kind == "foundation"}
    tops = (pile[-1] for pile in (state.reserve, *state.tableau, state.waste) if pile)
    cards = [card for card in tops if card in ready]
    return ready[min(cards, key=lambda card: height(card.rank, state.base))] if cards else None


def keys_for(state: State, move: Move) -> tuple[str, ...]:
    """The keys that play a legal move."""
    target = target_key(move)
    if move.card is None:
        return (target,)
    source = key_of(state, move.card)
    covering = len(run_from(state, move.card)) - 1
    whole = Grip(source, pile_at(state, source)[0], as_pile=True)
    if covering and move_for(state, whole, target) == move:
        return ("t", source, target)
    return (source, *["up"] * covering, target)
