"""A card's load is the least set that has the card, and whatever lies on any of its members."""

from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import lemma, prove, unfold
from cardproof_proofs.logic.terms import Word
from cardproof_proofs.loss.code import code
from cardproof_proofs.loss.layout_game import Layout, lie_apart
from cardproof_proofs.loss.sets import ALL, apart, at_most_one, within
from cardproof_spec.logic import And, Implies


def one_card_more(built: Word, across: Word, cards: Word) -> Word:
    return cards | code.over(built, across, cards) & ~cards


@lemma
def a_load_is_whole(built: Word, across: Word, cards: Word) -> Fact:
    """A load has the cards that it starts from, and every built card that lies on its own."""
    load = code.with_load(built, across, cards)
    return prove(
        within(cards | code.over(built, across, load), load),
        [code.with_load.equation(built, across, cards)],
        measure=[~cards],
        given=[
            # the checker's next round, with what lies on these cards
            {cards: one_card_more(built, across, cards)},
        ],
    )


@derived
def a_load_has_no_card_to_spare(built: Word, across: Word, cards: Word, whole: Word) -> Fact:
    """What the checker moves with some cards lies within any set that nothing else lies on."""
    given = within(cards | code.over(built, across, whole), whole)
    return prove(
        Implies(given, within(code.with_load(built, across, cards), whole)),
        [
            code.with_load.equation(built, across, cards),
            unfold(Implies(given, within(code.over(built, across, cards), whole))),
        ],
        measure=[~cards],
        given=[
            # the checker's next round, with what lies on these cards
            {cards: one_card_more(built, across, cards)},
        ],
    )


@lemma
def fewer_cards_make_less_load(
    built: Word, across: Word, fewer: Word, their_across: Word, cards: Word
) -> Fact:
    """If only some of the built cards remain, lying as they did, a load gains no card."""
    load = code.with_load(built, across, cards)
    return unfold(
        Implies(
            And(within(fewer, built), apart(their_across ^ across, fewer)),
            within(code.with_load(fewer, their_across, cards), load),
        ),
        [
            a_load_is_whole(built, across, cards),
            a_load_has_no_card_to_spare(fewer, their_across, cards, load),
        ],
    )


@lemma
def a_load_lies_on_itself(built: Word, across: Word, cards: Word) -> Fact:
    """Each card of a load is one that it starts from, or lies directly on a card of the load."""
    load, more = code.with_load(built, across, cards), one_card_more(built, across, cards)
    grows = within(code.over(built, across, cards), code.over(built, across, load))
    return prove(
        within(load & ~cards, code.over(built, across, load)),
        [
            code.with_load.equation(built, across, cards),
            unfold(grows, [a_load_is_whole(built, across, cards)]),
        ],
        measure=[~cards],
        given=[{cards: more}],  # the checker's next round, with what lies on these cards
    )


def next_over(layout: Layout, cards: Word) -> Word:
    return code.over(layout.built, layout.across, cards) & ~cards


@lemma
def one_card_lies_on_a_run(layout: Layout, links: Word, cards: Word) -> Fact:
    """If twins lie apart, and at most one other card lies on some cards, then at most one lies on
    their load among the built `links`.
    """
    more = one_card_more(links, layout.across, cards)
    given = And(
        lie_apart(layout),
        within(links, layout.built),
        within(cards | layout.tableau, ALL),
        at_most_one(next_over(layout, cards)),
    )
    stays = And(within(more, ALL), at_most_one(next_over(layout, more)))
    return prove(
        Implies(given, at_most_one(next_over(layout, code.with_load(links, layout.across, cards)))),
        [code.with_load.equation(links, layout.across, cards), unfold(Implies(given, stays))],
        measure=[~cards],
        given=[{cards: more}],  # the run with the next link on it
    )
