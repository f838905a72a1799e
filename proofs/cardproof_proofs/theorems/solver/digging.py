"""The count of piles by which `digging` finds that a card cannot be played is never too high."""

from collections.abc import Iterator, Sequence

import z3

from cardproof_proofs.claims import Claim, false_claim, theorem
from cardproof_proofs.theorems.solver.models.layouts import PAIRS, PILES
from cardproof_proofs.theorems.solver.models.numbering import BUILDABLE, CARDS
from cardproof_proofs.theorems.solver.models.words import Word, at_least, digging, games
from cardproof_spec.logic import And, Bool, Implies, Int

_NEEDED, _TABLEAU, _ALLOWED = (
    games.tally(Word.unknown(name, len(CARDS))) for name in ("needed", "tableau", "allowed")
)
_IS_FILLING = [_NEEDED.lies_in(_TABLEAU), _TABLEAU.lies_in(_ALLOWED)]


@theorem
def no_filling_has_fewer_piles_than_runs() -> Iterator[Claim]:
    """A tableau between the needed and the allowed cards needs a pile for each of `run_ends`.

    A run is paid for where the tableau's cards break off, and the credit is carried to its end.
    """
    ends = begun = Word.of_bits({})
    for shift in 0, 26:
        allowed, needed = _ALLOWED >> shift & games.PAIRS, _NEEDED >> shift & games.PAIRS
        laps, marks = games.both_twins(allowed), games.both_twins(needed)
        ends |= digging.run_ends(allowed, needed) << shift
        begun |= (((laps + marks) ^ laps ^ marks) >> 26 & games.PAIRS) << shift
    sets = ends, games.pile_starts(_TABLEAU, BUILDABLE), begun & ~_TABLEAU
    counts = ([cards.cards_in(pair) for pair in PAIRS] for cards in sets)
    yield Claim(case="pair by pair", given=_IS_FILLING, then=_each_pair_balances(*counts))
    runs, piles, credit = (z3.IntVector(name, len(PAIRS)) for name in ("runs", "piles", "credit"))
    yield Claim(
        case="summed",
        given=[_each_pair_balances(runs, piles, credit)],
        then=sum(runs) <= sum(piles),
    )


@false_claim
def the_needed_cards_alone_have_the_fewest_piles() -> Claim:
    """If some cards would need five piles alone, so does any tableau that holds them."""
    alone, in_all = (
        at_least(games.pile_starts(cards, BUILDABLE), PILES + 1)[PILES + 1]
        for cards in (_NEEDED, _TABLEAU)
    )
    return Claim(given=_IS_FILLING, then=Implies(alone, in_all))


def _each_pair_balances(runs: Sequence[Int], piles: Sequence[Int], credit: Sequence[Int]) -> Bool:
    return And(
        *(runs[at] + credit[(at + 1) % len(PAIRS)] <= piles[at] + credit[at] for at in PAIRS)
    )
