"""With cards at hand, one chain is enough for the twin game to match a real move.

The relaxed tableau has no more cards of any pair than the real one, and those that it lacks are at
hand. A chain takes only those, so the same holds after it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import z3

from cardproof_proofs.claims import Claim, false_claim, theorem
from cardproof_proofs.theorems.solver.models.layouts import PAIRS, PILES, any_layout
from cardproof_proofs.theorems.solver.models.numbering import BUILDABLE, CARDS
from cardproof_proofs.theorems.solver.models.twin_game import (
    chain_starts,
    one_link_longer,
    parents_of_piles,
    room_by_counts,
    room_with_bottoms,
)
from cardproof_proofs.theorems.solver.models.words import Word, games
from cardproof_spec.logic import And, Bool, If, Implies, Int, Not

_REAL = any_layout()
_RELAXED = Word.unknown("relaxed", len(CARDS))
_LAGS = games.tally(_RELAXED).lies_in(games.tally(_REAL.tableau))
_SPARE = games.tally(_REAL.tableau) & ~games.tally(_RELAXED)
_HAND = games.pairs_of(_SPARE)
_UNWRAPPED = BUILDABLE & ~games.BASES

_WANTED = Word.unknown("wanted", len(PAIRS))
"""The pair of which the move needs a top. It is empty if only a space will do."""
_ALLOWED_STARTS = _WANTED | parents_of_piles(_RELAXED, BUILDABLE)
_ROOM, _REAL_ROOM = (room_by_counts(cards, BUILDABLE) for cards in (_RELAXED, _REAL.tableau))
_STARTS = Word.unknown("starts", len(PAIRS))
"""Stands for `chain_starts`. Z3 is far quicker with any set that one more link leaves as it is."""


@theorem
def with_bottoms_one_chain_matches_a_move() -> Claim:
    """While the bottoms are kept, the pair of a real top has room, or a chain from it has."""
    return _with_bottoms(BUILDABLE)


@false_claim
def with_bottoms_chains_need_not_wrap() -> Claim:
    """While the bottoms are kept, chains that never build on a base card match every move."""
    return _with_bottoms(_UNWRAPPED)


@theorem
def by_counts_one_chain_matches_a_move() -> Iterator[Claim]:
    """Without bottoms, a real move finds a space, room, or a chain of cards really placed.

    If no chain helps, cards at hand only pass the need for a pile on from one pair to the next.
    Summed round the pairs that cancels, so the relaxed tableau allows what the real one does.
    """
    room, hand = Word.unknown("room", len(PAIRS)), Word.unknown("hand", len(PAIRS))
    starts = chain_starts(room, hand, BUILDABLE)
    yield Claim(case="26 links", then=one_link_longer(starts, room, hand, BUILDABLE) == starts)
    yield Claim(
        case="pair by pair",
        given=_no_chain_helps(BUILDABLE, _ALLOWED_STARTS),
        then=_counted().each_pair_balances,
    )
    piles, real_piles, gained, stranded = (
        z3.IntVector(name, len(PAIRS)) for name in ("piles", "real_piles", "gained", "stranded")
    )
    any_counts = _Counts(piles, real_piles, gained, stranded, *z3.Ints("lack real_lack"))
    yield Claim(case="summed", given=[any_counts.each_pair_balances], then=any_counts.is_matched)


@false_claim
def by_counts_chains_need_not_wrap() -> Claim:
    """Without bottoms, chains that never build on a base card match every move."""
    return Claim(given=_no_chain_helps(_UNWRAPPED, _ALLOWED_STARTS), then=_counted().is_matched)


@false_claim
def by_counts_chains_need_not_join_piles() -> Claim:
    """Without bottoms, chains that start at the pair that lacks room match every move."""
    return Claim(given=_no_chain_helps(BUILDABLE, _WANTED), then=_counted().is_matched)


def _with_bottoms(buildable: Word) -> Claim:
    room = room_with_bottoms(_RELAXED, _REAL.bottoms)
    return Claim(
        given=[_REAL.is_valid, Not(_REAL.has_space), _LAGS, _REAL.bottoms.lies_in(_RELAXED)],
        then=games.pairs_of(_REAL.tops).lies_in(room | chain_starts(room, _HAND, buildable)),
    )


def _no_chain_helps(buildable: Word, allowed_starts: Word) -> list[Bool]:
    return [
        _LAGS,
        _WANTED.has_one_card_at_most(),
        one_link_longer(_STARTS, _ROOM, _HAND, buildable) == _STARTS,
        Not(allowed_starts.meets(_STARTS)),
    ]


@dataclass(frozen=True)
class _Counts:
    """The relaxed tableau beside the real one. Each sequence has a number for each pair."""

    piles: Sequence[Int]
    real_piles: Sequence[Int]
    gained: Sequence[Int]
    """1 if its parent pair is the wanted one, and has room only in the real tableau."""
    stranded: Sequence[Int]
    """Its cards at hand, if it has no room and starts no chain."""
    lack: Int
    """1 if the wanted pair has no room."""
    real_lack: Int

    @property
    def each_pair_balances(self) -> Bool:
        return And(
            sum(self.gained) >= self.lack - self.real_lack,
            *(
                self.real_piles[pair] - self.piles[pair] - self.gained[pair]
                >= self.stranded[pair] - self.stranded[(pair + 1) % len(PAIRS)]
                for pair in PAIRS
            ),
        )

    @property
    def is_matched(self) -> Bool:
        """A move is allowed if there is a space, or four piles and room in the wanted pair."""
        return Implies(
            sum(self.real_piles) + self.real_lack <= PILES, sum(self.piles) + self.lack <= PILES
        )


def _counted() -> _Counts:
    def by_pair(cards: Word) -> list[Int]:
        return [cards.cards_in(pair) for pair in PAIRS]

    return _Counts(
        piles=by_pair(games.pile_starts(_RELAXED, BUILDABLE)),
        real_piles=by_pair(games.pile_starts(_REAL.tableau, BUILDABLE)),
        gained=by_pair(games.children(_WANTED & _REAL_ROOM & ~_ROOM)),
        stranded=by_pair(_SPARE & ~games.both_twins(_ROOM | _STARTS)),
        lack=If(_WANTED.meets(_ROOM), 0, 1),
        real_lack=If(_WANTED.meets(_REAL_ROOM), 0, 1),
    )
