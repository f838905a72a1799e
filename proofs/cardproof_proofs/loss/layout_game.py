"""The layout game with its free cards always loose, as in `loose_game`, and following the play.

A move is a card, whether it goes `up`, and else the top that it goes `onto`: none for a space.
"""

from typing import NamedTuple

from cardproof_proofs.canfield.symbols import KIND, MOVES_PLAYED, TARGET, TO_TABLEAU
from cardproof_proofs.logic.tactics import TupleDefinition, definition, opaque, recursive
from cardproof_proofs.logic.terms import Word
from cardproof_proofs.loss import card_sets
from cardproof_proofs.loss.code import code
from cardproof_proofs.loss.following import card_at, follows, rises_at
from cardproof_proofs.loss.loose_game import Cards, at_most_four, is_in_order
from cardproof_proofs.loss.machine import START, Position
from cardproof_proofs.loss.play import table
from cardproof_proofs.loss.sets import apart, is_single, meets, when, within
from cardproof_proofs.reading.words import EMPTY, size
from cardproof_spec.logic import And, Bool, Either, Implies, Int, Not, Or


class Layout(NamedTuple):
    tableau: Word
    founded: Word
    bottoms: Word
    across: Word

    @staticmethod
    def of(position: Position) -> "Layout":
        return Layout(position.tableau, position.founded, position.bottoms, position.across)

    @property
    def cards(self) -> Cards:
        return Cards(self.tableau, self.founded, self.bottoms)

    @property
    def built(self) -> Word:
        return self.tableau & ~self.bottoms

    @property
    def covered(self) -> Word:
        return code.under(self.built, self.across)

    def equals(self, other: "Layout") -> Bool:
        return And(*(mine == theirs for mine, theirs in zip(self, other, strict=True)))

    def unless(self, condition: Bool, other: "Layout") -> "Layout":
        return Layout(*(when(condition, *parts) for parts in zip(other, self, strict=True)))

    def moved(self, move: "Move") -> "Layout":
        card, up, onto = move
        across = when(onto == code.parents(card), self.across & ~card, self.across | card)
        return Layout(
            *self.cards.moved(card, up)._replace(
                bottoms=self.bottoms | when(move.starts_a_pile, card)
            ),
            when(Or(up, onto == 0), self.across, across),
        )

    def settled(self, lifted: Word, top: Word) -> "Layout":
        """With the reserve's `top` in any space that the lifted card has left."""
        filler = when(And(START.autofill, meets(lifted, self.bottoms)), top)
        tableau, bottoms = self.tableau | filler, self.bottoms & ~lifted | filler
        return Layout(tableau, self.founded, bottoms, self.across & tableau & ~bottoms)


class Move(NamedTuple):
    card: Word
    up: Bool
    onto: Word

    @property
    def starts_a_pile(self) -> Bool:
        return And(Not(self.up), self.onto == 0)

    @property
    def lifted(self) -> Word:
        """The card, if it may leave a space."""
        return when(Not(self.starts_a_pile), self.card)


@opaque
def has_a_space(bottoms: Word) -> Bool:
    return size(bottoms) < 4


def is_in_its_pile(layout: Layout, move: Move) -> Bool:
    return meets(move.onto, code.with_load(layout.built, layout.across, move.card))


def lie_apart(layout: Layout) -> Bool:
    """Two built twins lie on different parents."""
    return apart(layout.built & layout.across, code.twins(layout.built & ~layout.across))


@definition
def is_laid_out(layout: Layout) -> Bool:
    return And(
        within(layout.bottoms, layout.tableau),
        within(layout.across, layout.built),
        lie_apart(layout),
        at_most_four(layout.bottoms),
        within(layout.covered, layout.tableau & code.buildable()),
        Implies(layout.cards.keeps_bottoms, Not(has_a_space(layout.bottoms))),
    )


def raising(safe: Word) -> Move:
    return Move(safe, True, EMPTY)


def is_sound(layout: Layout) -> Bool:
    return And(is_laid_out(layout), is_in_order(layout.cards.forgetting()))


def is_idle(layout: Layout, move: Move) -> Bool:
    return within(move.card, layout.founded)


@definition
def allows(layout: Layout, move: Move) -> Bool:
    card, up, onto = move
    is_part, is_covered = meets(card, layout.built), meets(card, layout.covered)
    may_start = And(apart(card, layout.bottoms), Or(START.tableau_to_space, Not(is_part)))
    tops = layout.tableau & ~layout.covered & code.buildable()
    parents = code.parents(card) | code.twins(code.parents(card))
    fits = And(is_single(onto), within(onto, tops & parents), Not(is_in_its_pile(layout, move)))
    is_placed = And(
        Implies(is_part, Or(START.moves_runs, And(START.moves_tops, Not(is_covered)))),
        Either(onto == 0, And(may_start, has_a_space(layout.bottoms)), fits),
    )
    rises = And(within(card, code.next_up(layout.founded)), Not(is_covered))
    is_move = And(within(card, layout.cards.loose | layout.tableau), Either(up, rises, is_placed))
    return Or(card == 0, And(is_single(card), Or(is_idle(layout, move), is_move)))


@TupleDefinition
def after_with_top(layout: Layout, move: Move, top: Word) -> Layout:
    return layout.moved(move).settled(move.lifted, top).unless(is_idle(layout, move), layout)


def after(layout: Layout, move: Move) -> Layout:
    return after_with_top(layout, move, layout.cards.top)


def real(time: Int) -> Layout:
    return Layout(*card_sets.with_bottoms(time), card_sets.across(time))


def builds(time: Int) -> Bool:
    return And(KIND(time) == TO_TABLEAU, table(time).length(TARGET(time)) > 0)


def target(time: Int) -> Word:
    return when(builds(time), card_sets.only(table(time).top(TARGET(time))))


@opaque
def target_at(time: Int) -> Word:
    return target(time)


def move_at(time: Int) -> Move:
    return Move(card_at(time), rises_at(time), target_at(time))


@recursive(lambda layout, time: [MOVES_PLAYED - time])
def follows_exactly(layout: Layout, time: Int) -> Bool:
    """It `follows` in the loose game too, so all that is proved of that game applies."""
    move = move_at(time)
    goes_on = And(allows(layout, move), follows_exactly(after(layout, move), time + 1))
    return And(
        follows(layout.cards.forgetting(), time),
        is_laid_out(layout),
        Implies(time < MOVES_PLAYED, goes_on),
    )
