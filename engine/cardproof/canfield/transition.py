"""The rules of play: the opening layout, one move, and the money.

The proofs run this source on unknown cards, piles and rules. So it must keep to the subset of
Python in `cardproof_proofs.symbolic.subset`.
"""

from enum import Enum, auto
from typing import Final, NamedTuple

from cardproof.canfield.moves import Move
from cardproof.canfield.rules import Rules
from cardproof.cards import Card

Pile = tuple[Card, ...]
Parts = tuple[int, tuple[Pile, ...], tuple[Pile, ...], Pile, Pile, Pile, int]
"""The fields of a `Layout`, in order. A plain tuple is several times faster to make and unpack."""

PACK_SIZE: Final = 52
RESERVE_SIZE: Final = 13
STOCK_SIZE: Final = 34
"""The sizes in the usual deal. For any rules, use `rules.reserve_size` and `stock_size`."""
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
    redeals: int = 0
    """The redeals made so far. They are not counted where passes are unlimited."""


class Refusal(Enum):
    """The rule that a move breaks."""

    STOCK_EMPTY = auto()
    NO_PASS_LEFT = auto()
    STOCK_NOT_EMPTY = auto()
    WASTE_EMPTY = auto()
    OUT_OF_REACH = auto()
    COVERED = auto()
    NOT_NEXT_ON_FOUNDATION = auto()
    NO_SUCH_PILE = auto()
    SAME_PILE = auto()
    PART_OF_PILE = auto()
    TABLEAU_TO_SPACE = auto()
    PILE_TO_SPACE = auto()
    DOES_NOT_STACK = auto()


def base_cards(rules: Rules) -> int:
    """How many cards are dealt to the foundations."""
    return 1 if rules.fixed_base is None else 4


def stock_size(rules: Rules) -> int:
    """How many cards are dealt to the stock."""
    return PACK_SIZE - rules.reserve_size - base_cards(rules) - rules.piles


def opening(rules: Rules, pack: Pile) -> Layout:
    """Deal a pack from its top. A fixed base's cards follow the reserve's, in order of suit."""
    reserve, rest = pack[: rules.reserve_size], pack[rules.reserve_size :]
    first = rest[0]
    if rules.fixed_base is None:
        foundations = _with_pile(((), (), (), ()), first.suit, (first,))
    else:
        foundations = (first,), (rest[1],), (rest[2],), (rest[3],)
    rest = rest[base_cards(rules) :]
    tableau = tuple([(rest[pile],) for pile in range(rules.piles)])
    return Layout(first.rank, foundations, tableau, reserve, rest[rules.piles :][::-1], (), 0)


def height(rank: int, base: int) -> int:
    """How many cards lie under this rank on a foundation."""
    return (rank - base) % 13


def stacks(rules: Rules, base: int, card: Card, under: Card) -> bool:
    """Whether `card` may lie on `under` in the tableau."""
    return (
        height(under.rank, card.rank) == 1
        and (rules.build_on_base or under.rank != base)
        and _suits_fit(rules, card, under)
    )


def _suits_fit(rules: Rules, card: Card, under: Card) -> bool:
    # Without branches, which would multiply the paths that the proofs follow.
    return (
        (rules.build == "alternate") & (card.is_red != under.is_red)
        | (rules.build == "suit") & (card.suit == under.suit)
        | (rules.build == "any")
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


def in_view(rules: Rules, layout: Layout) -> tuple[Pile, ...]:
    """The only cards that a move can name."""
    foundations = layout.foundations if rules.take_back else ()
    returning = [_top_over_base(foundation) for foundation in foundations]
    return layout.reserve[-1:], layout.waste[-1:], *layout.tableau, *returning


def _top_over_base(foundation: Pile) -> Pile:
    return foundation[1:][-1:]


def step(rules: Rules, layout: Parts, move: Move) -> Parts | Refusal:
    """The layout after a move, or the rule that the move breaks."""
    if move.card is not None:
        return play(rules, layout, move.card, move.pile)
    return turn(rules, layout, 1) if move.kind == "deal" else _redeal(rules, layout)


def turn(rules: Rules, layout: Parts, deals: int) -> Parts | Refusal:
    """Deal one or more times in a row."""
    base, foundations, tableau, reserve, stock, waste, redeals = layout
    draw = rules.draw
    left = len(stock) - deals * draw
    if left < 0:
        if left + draw <= 0:
            return Refusal.STOCK_EMPTY
        left = 0
    return base, foundations, tableau, reserve, stock[:left], waste + stock[left:][::-1], redeals


def _redeal(rules: Rules, layout: Parts) -> Parts | Refusal:
    base, foundations, tableau, reserve, stock, waste, redeals = layout
    if rules.passes is not None:
        redeals += 1
        if redeals >= rules.passes:
            return Refusal.NO_PASS_LEFT
    if stock:
        return Refusal.STOCK_NOT_EMPTY
    if not waste:
        return Refusal.WASTE_EMPTY
    return base, foundations, tableau, reserve, waste[::-1], (), redeals


def play(rules: Rules, layout: Parts, card: Card, target: int | None) -> Parts | Refusal:
    """Move a card, with any on top of it, to tableau pile `target` or else to its foundation."""
    base, foundations, tableau, reserve, stock, waste, redeals = layout
    if target is not None and target >= len(tableau):
        return Refusal.NO_SUCH_PILE
    run: Pile = (card,)
    if card in waste[-1:]:
        waste = waste[:-1]
    elif card in reserve[-1:]:
        reserve = reserve[:-1]
    else:
        source = 0
        for pile in tableau:
            if card in pile:
                break
            source += 1
        else:
            if rules.take_back and target is not None:
                return _take_back(rules, layout, card, target)
            return Refusal.OUT_OF_REACH
        if target is None:
            if pile[-1] != card:
                return Refusal.COVERED
            rest = pile[:-1]
        else:
            depth = pile.index(card)
            rest, run = pile[:depth], pile[depth:]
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
    return base, foundations, tableau, reserve, stock, waste, redeals


def _take_back(rules: Rules, layout: Parts, card: Card, target: int) -> Parts | Refusal:
    base, foundations, tableau, reserve, stock, waste, redeals = layout
    foundation, pile = foundations[card.suit], tableau[target]
    if card not in _top_over_base(foundation):
        return Refusal.OUT_OF_REACH
    if pile and not stacks(rules, base, card, pile[-1]):
        return Refusal.DOES_NOT_STACK
    foundations = _with_pile(foundations, card.suit, foundation[:-1])
    tableau = _with_pile(tableau, target, pile + foundation[-1:])
    return base, foundations, tableau, reserve, stock, waste, redeals


def _why_run_stays(
    rules: Rules, tableau: tuple[Pile, ...], source: int, rest: Pile, run: Pile, target: int
) -> Refusal | None:
    """What, if anything, keeps `run` from being lifted off `rest` for that target."""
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
    changed = [*piles]
    changed[index] = pile
    return tuple(changed)
