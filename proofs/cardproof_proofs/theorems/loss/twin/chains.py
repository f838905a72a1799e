"""One chain of cards at hand makes up for all the free cards that a record has not placed."""

from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import lemma, opaque, prove, unfold
from cardproof_proofs.logic.terms import Word
from cardproof_proofs.loss.code import code
from cardproof_proofs.loss.loose_game import Cards, at_most_four, covers, has_way, is_valid
from cardproof_proofs.loss.machine import START
from cardproof_proofs.loss.sets import ALL, PAIRS, apart, at_most_one, is_single, meets, within
from cardproof_proofs.reading.machine import lowest
from cardproof_proofs.reading.words import EMPTY
from cardproof_proofs.theorems.loss.tables import counting
from cardproof_proofs.theorems.loss.tables.counting import fewer_in_each_pair
from cardproof_proofs.theorems.loss.tables.first_piles import the_piles_share_no_card
from cardproof_proofs.theorems.loss.twin.forgetting import way_without_bottoms
from cardproof_spec.logic import And, Bool, Implies, Not


def spare(record: Cards, real: Cards) -> Word:
    """A tally of the cards that are really placed and that the record has at hand."""
    return code.tally(real.tableau) & ~code.tally(record.tableau)


def _links(record: Cards, real: Cards) -> Word:
    return code.pairs_of(spare(record, real)) & code.children(code.buildable())


def _under(pairs: Word, links: Word) -> Word:
    return links & code.children(pairs)


@opaque
def _leading(links: Word, room: Word) -> Word:
    """The pairs from which links lead up to room."""
    found = EMPTY
    for _ in range(26):
        found = _under(room | found, links)
    return found


@lemma
def _leading_is_closed(links: Word, room: Word) -> Fact:
    """The leading pairs are just the links whose parent pair has room or is itself leading."""
    found = _leading(links, room)
    closed = And(found == _under(room | found, links), within(found, PAIRS))
    return unfold(Implies(within(links | room, PAIRS), closed), reveal=[_leading])


@lemma
def _the_checker_finds_the_chain(links: Word, room: Word, hand: Word, pair: Word) -> Fact:
    """If links that are at hand lead from a pair without room up to room, the checker finds a chain
    from that pair, of cards at hand and with at most one for each link.
    """
    chain = code.chain(hand, room, pair)
    given = And(
        within(links | room, PAIRS),
        within(hand, ALL),
        within(links, code.pairs_of(hand) & code.children(code.buildable())),
        is_single(pair),
        within(pair, _leading(links, room) & ~room),
    )
    found = And(chain != 0, within(chain, hand), within(code.tally(chain), links))
    return unfold(Implies(given, found), reveal=[_leading])


def _room(cards: Cards) -> Word:
    return code.room(cards.tableau, cards.bottoms)


def _needs_a_chain(record: Cards, real: Cards, wanted: Word) -> Bool:
    return And(
        is_valid(real),
        covers(record, real),
        at_most_one(wanted),
        within(wanted, PAIRS),
        has_way(real.tableau, real.bottoms, wanted),
        Not(has_way(record.tableau, record.bottoms, wanted)),
    )


def _tried(record: Cards, wanted: Word) -> Word:
    return wanted | code.joining(record.tableau, record.bottoms)


def _good_starts(record: Cards, real: Cards, wanted: Word) -> Word:
    return _tried(record, wanted) & _leading(_links(record, real), _room(record))


@lemma
def _with_bottoms(record: Cards, real: Cards, wanted: Word) -> Fact:
    """With bottoms, if a record needs a chain, links lead to room from a pair that is tried.

    A card at hand that is really placed really lies on its parent pair, and so on up.
    """
    links, room = _links(record, real), _room(record)
    given = And(_needs_a_chain(record, real, wanted), real.bottoms != 0)
    by = [code.has_space.equation(real.tableau, real.bottoms), the_piles_share_no_card()]
    facts = (
        within(links | room, PAIRS),
        meets(wanted, links),
        within(code.parents(links), room | links),
        room != 0,
    )
    return prove(
        Implies(given, _good_starts(record, real, wanted) != 0),
        [
            *(unfold(Implies(given, each), by) for each in facts),
            _links_reach_room(links, room),
        ],
    )


@lemma
def _links_reach_room(links: Word, room: Word) -> Fact:
    """If some pair has room, and each link's parent pair has room or is a link, then every link
    leads up to room.
    """
    given = And(within(links | room, PAIRS), within(code.parents(links), room | links), room != 0)
    return unfold(
        Implies(given, within(links, _leading(links, room))), [_leading_is_closed(links, room)]
    )


@lemma
def _by_counts(record: Cards, real: Cards, wanted: Word) -> Fact:
    """Without bottoms, if a record needs a chain, links lead to room from a pair that is tried.

    If no chain helped, cards at hand would only pass the need for a pile on from pair to pair.
    """
    links, room = _links(record, real), _room(record)
    found = _leading(links, room)
    given = And(_needs_a_chain(record, real, wanted), real.bottoms == 0)
    fails = And(given, _good_starts(record, real, wanted) == 0)
    stranded = spare(record, real) & ~code.both_twins(room | found)
    gained = code.children(wanted & _room(real))
    mine, theirs = code.pile_starts(record.tableau), code.pile_starts(real.tableau)
    sets = mine, stranded, gained, theirs, code.children(stranded)
    plain = And(
        record.bottoms == 0,
        at_most_four(theirs),
        within(stranded, ALL),
        (gained == 0) == apart(wanted, code.room(real.tableau, EMPTY)),
    )
    by = [the_piles_share_no_card()]
    return prove(
        Implies(given, _good_starts(record, real, wanted) != 0),
        [
            unfold(
                Implies(fails, fewer_in_each_pair(*sets)), [*by, _leading_is_closed(links, room)]
            ),
            unfold(Implies(given, plain), by),
            counting.fewer_in_each_pair_is_fewer_in_all(*sets),
            counting.children_are_as_many(stranded),
            counting.something_has_a_size(gained),
            at_most_four.equation(theirs),
            *(way_without_bottoms(each.tableau, wanted) for each in (record, real)),
        ],
    )


@opaque
def chain_start(record: Cards, real: Cards, wanted: Word) -> Word:
    return lowest(_good_starts(record, real, wanted))


def chain_for(record: Cards, real: Cards, wanted: Word) -> Word:
    hand = START.free & ~record.played
    return code.chain(hand, _room(record), chain_start(record, real, wanted))


@derived
def one_chain_is_enough(record: Cards, real: Cards, wanted: Word) -> Fact:
    """Where only the real position has a way, the checker tries a chain of really placed pairs."""
    links, room, hand = _links(record, real), _room(record), START.free & ~record.played
    pair, chain = chain_start(record, real, wanted), chain_for(record, real, wanted)
    given, tried = _needs_a_chain(record, real, wanted), _tried(record, wanted)
    by = [the_piles_share_no_card()]
    supplied = And(
        within(links | room, PAIRS),
        within(hand, ALL),
        within(links, code.pairs_of(hand) & code.children(code.buildable())),
        apart(tried, room),
    )
    chosen = And(is_single(pair), within(pair, tried & _leading(links, room) & links))
    is_chain = And(within(chain, hand), within(code.tally(chain), links))
    longer = record._replace(tableau=record.tableau | chain)
    return prove(
        Implies(
            given,
            And(
                is_single(pair),
                within(pair, tried & code.pairs_of(hand)),
                chain != 0,
                covers(longer, real),
            ),
        ),
        [
            unfold(Implies(given, supplied), by),
            prove(
                Implies(And(given, supplied), chosen),
                [
                    _with_bottoms(record, real, wanted),
                    _by_counts(record, real, wanted),
                    _leading_is_closed(links, room),
                    chain_start.equation(record, real, wanted),
                ],
            ),
            _the_checker_finds_the_chain(links, room, hand, pair),
            unfold(
                Implies(And(given, is_chain), covers(longer, real)),
                by,
                keep=[code.chain, code.room, has_way],
            ),
        ],
    )
