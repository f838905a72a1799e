"""The rules of play: the opening layout, one move, and the money.

The proofs run this source on unknown cards, piles and rules. So it must keep to the subset of
Python in `cardproof_proofs.symbolic.subset`.
"""

from enum import Enum, auto
from typing import Final, NamedTuple

from cardproof.canfield.moves import PILES, Move
from cardproof.canfield.rules import Rules
from cardproof.cards import Card

Pile = tuple[Card, ...]

PACK_SIZE: Final = 52
RESERVE_SIZE: Final = 13
STOCK_SIZE: Final = 34
PACK_PRICE: Final = 50
PAY_PER_CARD: Final = 5
PAY_FOR_WIN: Final = 500


class Layout(NamedTuple):
    """Where the cards lie. The last card of every pile is its top."""

    base: int
    foundations: tuple[Pile, ...]
    tableau: tuple[Pile, ...]
    reserve: Pile
    stock: Pile
    waste: Pile


class Refusal(Enum):
    """The rule that a move breaks."""

    STOCK_EMPTY = auto()
    SINGLE_PASS = auto()
    STOCK_NOT_EMPTY = auto()
    WASTE_EMPTY = auto()
    OUT_OF_REACH = auto()
    COVERED = auto()
    NOT_NEXT_ON_FOUNDATION = auto()
    SAME_PILE = auto()
    PART_OF_PILE = auto()
    TABLEAU_TO_SPACE = auto()
    PILE_TO_SPACE = auto()
    DOES_NOT_STACK = auto()


def opening(pack: Pile) -> Layout:
    """Deal a pack, given from its top."""
    first = pack[RESERVE_SIZE]
    return Layout(
        first.rank,
        _with_pile(((), (), (), ()), first.suit, (first,)),
        tuple((pack[RESERVE_SIZE + 1 + pile],) for pile in range(PILES)),
        pack[:RESERVE_SIZE],
        pack[RESERVE_SIZE + 1 + PILES :][::-1],
        (),
    )


def height(rank: int, base: int) -> int:
    """How many cards lie under this rank on a foundation."""
    return rank - base if rank >= base else rank - base + 13


def stacks(rules: Rules, base: int, card: Card, under: Card) -> bool:
    """Whether `card` may lie on `under` in the tableau."""
    return (
        card.is_red != under.is_red
        and height(under.rank, card.rank) == 1
        and (rules.build_on_base or under.rank != base)
    )


def founded(layout: Layout) -> int:
    return sum(len(pile) for pile in layout.foundations)


def is_won(layout: Layout) -> bool:
    return founded(layout) == PACK_SIZE


def net(foundation_cards: int) -> int:
    """The dollars won, less the price of the pack."""
    if foundation_cards == PACK_SIZE:
        return PAY_FOR_WIN - PACK_PRICE
    return PAY_PER_CARD * foundation_cards - PACK_PRICE


def in_view(layout: Layout) -> tuple[Pile, ...]:
    """The only cards that a move can name."""
    return layout.reserve[-1:], layout.waste[-1:], *layout.tableau


def step(rules: Rules, layout: Layout, move: Move) -> Layout | Refusal:
    """The layout after a move, or the rule that the move breaks."""
    if move.card is not None:
        return _play(rules, layout, move.card, move.pile)
    return _deal(rules, layout) if move.kind == "deal" else _redeal(rules, layout)


def _deal(rules: Rules, layout: Layout) -> Layout | Refusal:
    base, foundations, tableau, reserve, stock, waste = layout
    if not stock:
        return Refusal.STOCK_EMPTY
    left = len(stock) - rules.draw if len(stock) > rules.draw else 0
    return Layout(base, foundations, tableau, reserve, stock[:left], waste + stock[left:][::-1])


def _redeal(rules: Rules, layout: Layout) -> Layout | Refusal:
    base, foundations, tableau, reserve, stock, waste = layout
    if rules.passes == 1:
        return Refusal.SINGLE_PASS
    if stock:
        return Refusal.STOCK_NOT_EMPTY
    if not waste:
        return Refusal.WASTE_EMPTY
    return Layout(base, foundations, tableau, reserve, waste[::-1], ())


def _play(rules: Rules, layout: Layout, card: Card, target: int | None) -> Layout | Refusal:
    """Move a card, with any on top of it, to tableau pile `target` or else to its foundation."""
    base, foundations, tableau, reserve, stock, waste = layout
    if card in waste[-1:]:
        run, waste = waste[-1:], waste[:-1]
    elif card in reserve[-1:]:
        run, reserve = reserve[-1:], reserve[:-1]
    else:
        for source in range(PILES):
            if card in tableau[source]:
                break
        else:
            return Refusal.OUT_OF_REACH
        depth = tableau[source].index(card)
        rest, run = tableau[source][:depth], tableau[source][depth:]
        refusal = _why_run_stays(rules, tableau, source, rest, run, target)
        if refusal is not None:
            return refusal
        if not rest and rules.autofill and reserve:
            rest, reserve = reserve[-1:], reserve[:-1]
        tableau = _with_pile(tableau, source, rest)

    if target is None:
        foundation = foundations[card.suit]
        if height(card.rank, base) != len(foundation):
            return Refusal.NOT_NEXT_ON_FOUNDATION
        foundations = _with_pile(foundations, card.suit, foundation + run)
    else:
        pile = tableau[target]
        if pile and not stacks(rules, base, card, pile[-1]):
            return Refusal.DOES_NOT_STACK
        tableau = _with_pile(tableau, target, pile + run)
    return Layout(base, foundations, tableau, reserve, stock, waste)


def _why_run_stays(
    rules: Rules, tableau: tuple[Pile, ...], source: int, rest: Pile, run: Pile, target: int | None
) -> Refusal | None:
    """What, if anything, keeps `run` from being lifted off `rest` for that target."""
    if target is None:
        return Refusal.COVERED if len(run) > 1 else None
    if target == source:
        return Refusal.SAME_PILE
    if not tableau[target]:
        if not rules.tableau_to_space:
            return Refusal.TABLEAU_TO_SPACE
        if not rest:
            return Refusal.PILE_TO_SPACE
    if rest and rules.groups != "any" and (rules.groups == "pile" or len(run) > 1):
        return Refusal.PART_OF_PILE
    return None


def _with_pile(piles: tuple[Pile, ...], index: int, pile: Pile) -> tuple[Pile, ...]:
    changed = list(piles)
    changed[index] = pile
    return tuple(changed)
