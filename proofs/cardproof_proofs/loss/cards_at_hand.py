"""How a record of the layout game stands for a layout in which more free cards are placed or up.

Under the right names, the record is a *part* of that layout. The placed cards that it lacks lie on
top of its piles, or else are `low`: no card of the record is anywhere beneath them.
"""

from typing import NamedTuple

from cardproof_proofs.logic.tactics import TupleDefinition, definition
from cardproof_proofs.logic.terms import Word
from cardproof_proofs.loss.code import code
from cardproof_proofs.loss.layout_game import Layout, lie_apart
from cardproof_proofs.loss.machine import START
from cardproof_proofs.loss.renaming import swapped, unnamed_pairs
from cardproof_proofs.loss.sets import ALL, apart, when, within
from cardproof_proofs.reading.words import EMPTY
from cardproof_spec.logic import And, Bool, Implies, Or


class Match(NamedTuple):
    """A layout, and all that it takes to see that a record stands for it."""

    whole: Layout
    names: Word
    """The pairs whose twins have each other's names in the record."""
    low: Word


def is_shaped(layout: Layout) -> Bool:
    return And(
        within(layout.tableau, ALL),
        within(layout.bottoms, layout.tableau),
        within(layout.across, layout.built),
    )


@definition
def is_whole(layout: Layout) -> Bool:
    """What a layout is even before its space is filled."""
    return And(
        is_shaped(layout),
        lie_apart(layout),
        within(layout.covered, layout.tableau & code.buildable()),
        apart(layout.tableau, layout.founded),
    )


@TupleDefinition
def put(layout: Layout, card: Word, onto: Word) -> Layout:
    """With a card on a parent or, for none, as a bottom."""
    across = layout.across & ~card
    return Layout(
        layout.tableau | card,
        layout.founded,
        when(onto == 0, layout.bottoms | card, layout.bottoms & ~card),
        when(Or(onto == 0, onto == code.parents(card)), across, across | card),
    )


def without(layout: Layout, cards: Word, rising: Word = EMPTY) -> Layout:
    """With some cards out of the tableau, and the `rising` ones up."""
    return Layout(
        layout.tableau & ~cards,
        layout.founded | rising,
        layout.bottoms & ~cards,
        layout.across & ~cards,
    )


def raised(layout: Layout, card: Word) -> Layout:
    return without(layout, card, card)


@definition
def is_part(part: Layout, whole: Layout, low: Word, held: Word) -> Bool:
    """A `held` card is in mid-move: a bottom of the part that still lacks its chain and its top."""
    lacking = whole.tableau & ~part.tableau
    lowest = whole.bottoms | code.over(whole.built, whole.across, low)
    return And(
        within(part.tableau, whole.tableau),
        within(part.founded, whole.founded),
        within(lacking | whole.founded & ~part.founded, START.free),
        within(part.bottoms, part.tableau),
        within(part.built, whole.built),
        part.across == whole.across & part.built,
        within(part.covered, part.tableau),
        within(low, lacking),
        within(held, part.bottoms),
        lowest == low | part.bottoms & ~held,
    )


@definition
def is_renamed_part(record: Layout, match: Match, held: Word) -> Bool:
    return And(
        is_shaped(record),
        within(match.names, unnamed_pairs(START.free, record.founded)),
        is_part(swapped(record, match.names), match.whole, match.low, held),
    )


@definition
def stands_for(record: Layout, match: Match) -> Bool:
    """While spaces are filled from the reserve, no free card has started a pile."""
    return And(
        is_renamed_part(record, match, EMPTY),
        Implies(match.whole.cards.keeps_bottoms, match.low == 0),
    )


def tidied(result: Layout, moved: Word) -> Layout:
    """One of the checker's results still has the card that moved among its bottoms."""
    bottoms = result.bottoms & ~moved
    return result._replace(bottoms=bottoms, across=result.across & result.tableau & ~bottoms)


def settled(result: Layout, moved: Word) -> Layout:
    return result.settled(moved, result.cards.top)


def filled(layout: Layout, has_space: Bool) -> Layout:
    filler = when(And(START.autofill, has_space), layout.cards.top)
    return layout._replace(tableau=layout.tableau | filler, bottoms=layout.bottoms | filler)
