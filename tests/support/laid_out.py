"""Positions written by naming only the cards that matter."""

from cardproof import Card
from cardproof.canfield import State
from cardproof.canfield.reasons import foundation_card


def position(*tableau, base="A", reserve="", stock="", waste="", rules="antic"):
    """Each suit is on its foundation as far as the first card named. Piles read bottom to top.

    The cards left over lie at the bottom of the stock.
    """
    named = {Card(card) for card in " ".join([*tableau, reserve, stock, waste]).split()}
    foundations, left_over = [], []
    for suit in range(4):
        cards = [foundation_card(Card(base + "S").rank, suit, height) for height in range(13)]
        up = next((height for height, card in enumerate(cards) if card in named), 13)
        foundations.append(cards[:up])
        left_over += [card for card in cards[up:] if card not in named]
    return State(
        foundations=foundations,
        tableau=[*tableau, *[""] * (4 - len(tableau))],
        reserve=reserve,
        stock=[*left_over, *stock.split()],
        waste=waste,
        rules=rules,
    )


def text(pile):
    return " ".join(map(str, pile))
