"""The checker finds the chain of cards at hand that really leads from a card to a record's top."""

from typing import NamedTuple

from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import definition, lemma, prove, recursive, unfold
from cardproof_proofs.logic.terms import Word
from cardproof_proofs.loss.cards_at_hand import (
    Match,
    is_part,
    is_renamed_part,
    is_shaped,
    is_whole,
    put,
)
from cardproof_proofs.loss.code import code
from cardproof_proofs.loss.layout_game import Layout
from cardproof_proofs.loss.machine import START, Position
from cardproof_proofs.loss.renaming import swapped, unnamed_pairs
from cardproof_proofs.loss.sets import ALL, PAIRS, apart, is_single, meets, when, within
from cardproof_proofs.reading.machine import lowest
from cardproof_proofs.reading.words import EMPTY
from cardproof_proofs.theorems.loss.tables.first_piles import the_piles_share_no_card
from cardproof_spec.logic import And, Bool, Either, Implies, Int, Not, Or, Pick


class Chain(NamedTuple):
    """A record in mid-move, whose `last` card lies on nothing yet."""

    tableau: Word
    across: Word
    last: Word
    names: Word

    def below(self, whole: Layout) -> Word:
        """The card that its last one really lies on, by the record's name for it."""
        really = code.under(code.renamed(self.last, self.names), whole.across)
        return code.renamed(really, self.names)

    def link(self, founded: Word) -> Word:
        return lowest(code.fitted(self.last) & START.free & ~(self.tableau | founded))

    def longer(self, founded: Word, whole: Layout) -> "Chain":
        """With the checker's next link, which takes the name of the real one."""
        link = self.link(founded)
        names = self.names ^ when(link != self.below(whole), code.pairs_of(link))
        return Chain(
            self.tableau | link, code.laid_across(self.across, self.last, link), link, names
        )

    def goes_on(self, founded: Word, whole: Layout) -> Bool:
        return And(apart(self.below(whole), self.tableau), self.link(founded) != 0)

    def record(self, here: Position, card: Word) -> Layout:
        return Layout(self.tableau, here.founded, here.bottoms & ~card | self.last, self.across)

    def position(self, here: Position) -> Position:
        return here._replace(tableau=self.tableau, across=self.across)

    def laid(self, whole: Layout) -> "Chain":
        across = code.laid_across(self.across, self.last, self.below(whole))
        return self._replace(across=across, last=EMPTY)


@recursive(lambda field, chain, founded, whole: [~chain.tableau])
def _in_the_end(field: Int, chain: Chain, founded: Word, whole: Layout) -> Word:
    further = _in_the_end(field, chain.longer(founded, whole), founded, whole)
    return when(chain.goes_on(founded, whole), further, Pick(chain.laid(whole), field))


def finished(chain: Chain, founded: Word, whole: Layout) -> Chain:
    """The chain once it lies on a top."""
    tableau, across, names = (_in_the_end(field, chain, founded, whole) for field in (0, 1, 3))
    return Chain(tableau, across, EMPTY, names)


@definition
def leads_down(part: Layout, whole: Layout, low: Word, held: Word, way: Word, tops: Word) -> Bool:
    """The held card lies on one of the tops, or on cards of the `way` that do."""
    links = way & ~part.tableau
    return And(
        is_single(held),
        within(way, whole.built & ~low),
        within(tops, part.tableau),
        within(code.under(links | held, whole.across), links | tops),
    )


@lemma
def _the_part_grows(
    part: Layout, whole: Layout, low: Word, held: Word, way: Word, tops: Word
) -> Fact:
    """If a part's held card leads down, it really lies on a parent that is either one of the tops
    or at hand, and the part stays a part with it laid there.

    A top ends the move. A card at hand is held next, and leads down in its turn.
    """
    below = code.under(held, whole.across)
    longer = put(put(part, below, EMPTY), held, below)
    given = And(
        is_whole(whole),
        is_part(part, whole, low, held),
        leads_down(part, whole, low, held, way, tops),
    )
    is_top = meets(below, part.tableau)
    goals = (
        And(is_single(below), within(below, code.fitted(held))),
        Implies(is_top, within(below, tops)),
        Implies(is_top, is_part(put(part, held, below), whole, low, EMPTY)),
        Or(is_top, within(below, START.free & ~part.founded)),
        Or(is_top, is_part(longer, whole, low, below)),
        Or(is_top, leads_down(longer, whole, low, below, way, tops)),
    )
    return prove(Implies(given, And(*goals)), [unfold(Implies(given, goal)) for goal in goals])


def is_on_its_way(
    here: Position, card: Word, chain: Chain, whole: Layout, low: Word, way: Word, tops: Word
) -> Bool:
    record, names = chain.record(here, card), chain.names
    held, their_tops = code.renamed(chain.last, names), code.renamed(tops, names)
    return And(
        is_whole(whole),
        is_single(chain.last),
        apart(chain.last, here.bottoms & ~card),
        within(tops, chain.tableau),
        is_renamed_part(record, Match(whole, names, low), held),
        leads_down(swapped(record, names), whole, low, held, way, their_tops),
    )


@lemma
def _one_link_on(
    here: Position, card: Word, chain: Chain, whole: Layout, low: Word, way: Word, tops: Word
) -> Fact:
    """A chain that is on its way is so still with the checker's next link, or else it ends on a top
    that the checker tries, where the record is a renamed part with no card held.
    """
    record, longer, laid = (
        chain.record(here, card),
        chain.longer(here.founded, whole),
        chain.laid(whole),
    )
    part, held = swapped(record, chain.names), code.renamed(chain.last, chain.names)
    their_tops, below = code.renamed(tops, chain.names), code.under(held, whole.across)
    given = is_on_its_way(here, card, chain, whole, low, way, tops)
    is_top, top = meets(below, part.tableau), chain.below(whole)
    grown, finish = longer.record(here, card), laid.record(here, card)
    plain = And(
        is_shaped(record),
        within(chain.names, unnamed_pairs(START.free, here.founded)),
        is_single(chain.last),
        apart(chain.last, here.bottoms & ~card),
        within(tops, chain.tableau),
        within(part.covered, part.tableau),
        within(below, code.fitted(held)),
        Implies(is_top, within(below, their_tops)),
        Or(is_top, within(below, START.free & ~here.founded)),
        within(START.free, ALL),
    )
    fits = tops & code.fitted(chain.last)
    ends = (
        Not(chain.goes_on(here.founded, whole)),
        And(top != 0, Or(top == fits & PAIRS, top == fits & ~PAIRS)),
        is_shaped(finish),
        swapped(finish, chain.names).equals(put(part, held, below)),
    )
    goes_on = (
        chain.goes_on(here.founded, whole),
        And(is_single(longer.last), apart(longer.last, here.bottoms & ~card), is_shaped(grown)),
        within(longer.names, unnamed_pairs(START.free, here.founded)),
        code.renamed(longer.last, longer.names) == below,
        code.renamed(tops, longer.names) == their_tops,
        swapped(grown, longer.names).equals(put(put(part, below, EMPTY), held, below)),
    )
    matches = (
        (record, Match(whole, chain.names, low), held),
        (finish, Match(whole, chain.names, low), EMPTY),
        (grown, Match(whole, longer.names, low), below),
    )
    return prove(
        Implies(
            given,
            Either(
                chain.goes_on(here.founded, whole),
                is_on_its_way(here, card, longer, whole, low, way, tops),
                And(ends[1], is_renamed_part(*matches[1])),
            ),
        ),
        [
            the_piles_share_no_card(),
            _the_part_grows(part, whole, low, held, way, their_tops),
            is_part.equation(part, whole, low, held),
            *swapped.equations(record, chain.names),
            *(is_renamed_part.equation(*each) for each in matches),
            *(unfold(Implies(And(plain, is_top), goal)) for goal in ends),
            *(unfold(Implies(And(plain, Not(is_top)), goal)) for goal in goes_on),
        ],
    )


@derived
def the_checker_finds_the_real_chain(
    here: Position, card: Word, chain: Chain, whole: Layout, low: Word, way: Word, tops: Word
) -> Fact:
    """Among the checker's chains for a card is the one by which it really lies on a top."""
    end, now = finished(chain, here.founded, whole), chain.position(here)
    fits = tops & code.fitted(chain.last)
    given = And(
        is_on_its_way(here, card, chain, whole, low, way, tops),
        code.keeps_builds(now, card, chain.last, tops),
    )
    return prove(
        Implies(
            given,
            And(
                code.leads_in(end.position(here), card),
                is_renamed_part(end.record(here, card), Match(whole, end.names, low), EMPTY),
            ),
        ),
        [
            _one_link_on(here, card, chain, whole, low, way, tops),
            code.keeps_builds.equation(now, card, chain.last, tops),
            *(
                code.keeps_build.equation(now, card, chain.last, top)
                for top in (fits & PAIRS, fits & ~PAIRS)
            ),
            *(_in_the_end.equation(field, chain, here.founded, whole) for field in (0, 1, 3)),
        ],
        measure=[~chain.tableau],
        given=[{chain: chain.longer(here.founded, whole)}],  # the chain with one more link
    )
