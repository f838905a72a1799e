"""A position as the piles to draw, and the moves that can be made on them."""

from collections.abc import Iterator, Sequence
from typing import Literal, TypedDict

from cardproof.canfield import Move, State, View
from cardproof.canfield.drawing.text import pass_in_words
from cardproof.canfield.moves import PILE_NAMES
from cardproof.canfield.rules import counts_passes
from cardproof.cards import Card, Suit, card_of
from cardproof.display.canfield.plain_moves import moves_in_words
from cardproof.words import card_name, counted, gain

Position = State | View
PileKind = Literal["stock", "waste", "reserve", "foundation", "tableau"]


class Pile(TypedDict):
    id: str
    kind: PileKind
    cards: list[str | None]
    """The top card is last. A view has null for an unseen card; a state names its hidden ones."""
    face_up: int
    """How many of the top cards are in view."""
    caption: str
    starts_with: str | None
    """For a foundation, its first card."""
    target: str | None
    """What follows the `>` in a move to here."""
    words: str


class Board(TypedDict):
    piles: list[Pile]
    shows_reserve: bool
    cards_up: int
    net: str
    is_won: bool


class Arrow(TypedDict):
    card: str | None
    source: str
    destination: str
    """It and `source` are the ids of piles."""


class Option(Arrow):
    """A legal move."""

    move: str
    words: str
    is_obvious: bool
    """A tap on its card plays it without asking."""


def board_of(position: Position, *, shows_reserve: bool = False) -> Board:
    shows_reserve = shows_reserve or position.rules.open_reserve
    return Board(
        piles=list(_piles(position, shows_reserve)),
        shows_reserve=shows_reserve,
        cards_up=position.foundation_cards,
        net=gain(position.net),
        is_won=position.is_won,
    )


def arrow_of(position: Position, move: Move) -> Arrow:
    if (card := move.card) is None:
        source, destination = ("stock", "waste") if move.kind == "deal" else ("waste", "stock")
        return Arrow(card=None, source=source, destination=destination)
    foundation = card.suit.name.lower()
    sources = dict(zip(PILE_NAMES, position.tableau, strict=False), reserve=position.reserve)
    sources[foundation] = position.foundations[card.suit]
    source = next((name for name, pile in sources.items() if card in pile), "waste")
    destination = foundation if move.pile is None else PILE_NAMES[move.pile]
    return Arrow(card=str(card), source=source, destination=destination)


def options_of(position: Position) -> list[Option]:
    """A click on the stock deals, and also turns the waste over."""
    moves = position.legal_moves()
    options = []
    for move in moves:
        rivals = [other for other in moves if other.card is move.card]
        option = Option(
            **arrow_of(position, move),
            move=str(move),
            words=moves_in_words(position, [move]),
            is_obvious=move == _obvious(position, rivals),
        )
        options.append(option if move.card else {**option, "source": "stock"})
    return options


def _obvious(position: Position, moves: Sequence[Move]) -> Move | None:
    """Of one card's moves: going up, or the only one. One space is as good as another."""
    if any(moves[0].card in foundation for foundation in position.foundations):
        return None  # a stray tap must not take a card back
    if up := [move for move in moves if move.pile is None]:
        return up[0]
    places = {position.tableau[move.pile][-1:] for move in moves if move.pile is not None}
    return moves[0] if len(places) == 1 else None


def _piles(position: Position, shows_reserve: bool) -> Iterator[Pile]:
    rules, stock, reserve = position.rules, position.stock, position.reserve
    passes = f"pass {pass_in_words(rules, position.redeals)}" if counts_passes(rules) else ""
    sees_whole_deals = isinstance(position, State) or position.sees == "all"
    yield _pile("stock", "stock", "Stock", stock, 0, remark=passes)
    yield _pile("waste", "waste", "Waste", position.waste, rules.draw if sees_whole_deals else 1)
    yield _pile("reserve", "reserve", "Reserve", reserve, len(reserve) if shows_reserve else 1)
    for suit, cards in zip(Suit, position.foundations, strict=True):
        first, name = card_of(position.base, suit), suit.name.lower()
        remark = "" if cards else f"starts with {card_name(first)}"
        pile = _pile(name, "foundation", f"Foundation of {name}", cards, 1, remark)
        yield {**pile, "caption": "", "starts_with": str(first), "target": "F"}
    for number, (name, cards) in enumerate(zip(PILE_NAMES, position.tableau, strict=False), 1):
        pile = _pile(name, "tableau", f"Pile {number}", cards, len(cards))
        yield {**pile, "caption": f"Pile {number}", "target": name}


def _pile(
    id: str, kind: PileKind, name: str, cards: Sequence[Card | None], face_up: int, remark: str = ""
) -> Pile:
    shown = [card_name(card) for card in cards[len(cards) - min(face_up, len(cards)) :] if card]
    facts = [
        counted(len(cards), "card") if cards else "empty",
        *shown[:-1],
        *(f"{top} on top" for top in shown[-1:]),
        remark,
    ]
    return Pile(
        id=id,
        kind=kind,
        cards=[card and str(card) for card in cards],
        face_up=min(face_up, len(cards)),
        caption=f"{name} {len(cards)}" + (f"\n{remark}" if remark else ""),
        starts_with=None,
        target=None,
        words=f"{name}: {', '.join(filter(None, facts))}",
    )
