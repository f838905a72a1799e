"""Refusals in words."""

from cardproof.canfield.moves import Move
from cardproof.canfield.rules import FIELDS, Rules
from cardproof.canfield.transition import Layout, Refusal
from cardproof.cards import Card, Rank, card_of

_FIXED = {
    Refusal.STOCK_EMPTY: "the stock is empty",
    Refusal.STOCK_NOT_EMPTY: "the waste is turned over only when the stock is empty",
    Refusal.WASTE_EMPTY: "the waste is empty",
    Refusal.TABLEAU_TO_SPACE: "under these rules a space takes only the reserve's or waste's top",
    Refusal.PILE_TO_SPACE: "a whole pile cannot move into a space, as that changes nothing",
}


def explain(refusal: Refusal, rules: Rules, layout: Layout, move: Move) -> str:
    card = move.card
    if refusal is Refusal.NO_PASS_LEFT:
        return f"these rules allow {FIELDS['passes'].words[rules.passes]} through the stock"
    if refusal is Refusal.NO_SUCH_PILE:
        return f"under these rules the tableau has {FIELDS['piles'].words[rules.piles]}"
    if card is None or refusal in _FIXED:
        return _FIXED[refusal]
    if refusal is Refusal.OUT_OF_REACH:
        return _where_hidden(layout, card) or _why_it_stays_up(rules, layout, card)
    if refusal is Refusal.SAME_PILE:
        return f"{card} is already in that pile"
    if refusal is Refusal.COVERED:
        return f"{card} is covered, and only a pile's top card goes to a foundation"
    if refusal is Refusal.PART_OF_PILE:
        what = "a whole pile" if rules.groups == "pile" else "a top card or a whole pile"
        return f"under these rules only {what} moves within the tableau"
    if move.pile is None:
        wanted = foundation_card(layout.base, card.suit, len(layout.foundations[card.suit]))
        return f"the {card.suit.name.lower()} foundation needs {wanted} next"
    return what_it_takes(rules, layout.base, layout.tableau[move.pile][-1])


def foundation_card(base: int, suit: int, height: int) -> Card:
    return card_of((base - 1 + height) % 13 + 1, suit)


def what_it_takes(rules: Rules, base: int, under: Card) -> str:
    """What may be built on a tableau card."""
    if under.rank == base and not rules.build_on_base:
        return f"{under} has the base rank, and under these rules nothing is built on it"
    rank = Rank((under.rank - 2) % 13 + 1)
    if rules.build == "suit":
        return f"{under} needs {card_of(rank, under.suit)}"
    if rules.build == "any":
        return f"{under} needs any {rank.name.lower()}"
    return f"{under} needs a {'black' if under.is_red else 'red'} {rank.name.lower()}"


def _where_hidden(layout: Layout, card: Card) -> str | None:
    if card in layout.stock:
        return f"{card} is still in the stock"
    for name, pile in (("waste", layout.waste), ("reserve", layout.reserve)):
        if card in pile:
            return f"only the top of the {name} can be played, and that is {pile[-1]}"
    return None


def _why_it_stays_up(rules: Rules, layout: Layout, card: Card) -> str:
    if not rules.take_back:
        return f"{card} is on a foundation, and no card leaves a foundation"
    if card.rank == layout.base:
        return f"{card} is a base card, which never leaves its foundation"
    if card is not (top := layout.foundations[card.suit][-1]):
        return f"only the top of a foundation can come back, and that is {top}"
    return f"{card} is already on its foundation"
