"""The count of piles by which `digging` finds that a card cannot be played is never too high.

The first theorem bounds `fewest_piles`. The later ones run its callers with any answer within that
bound, and take from `twins` what a real tableau's piles and tops mean for its counts.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from types import FunctionType, SimpleNamespace
from typing import Any

import z3

from cardproof_proofs.claims import Claim, false_claim, theorem
from cardproof_proofs.symbolic import SymBool, SymInt, decide, on_every_path
from cardproof_proofs.theorems.solver.models.layouts import PAIRS, PILES
from cardproof_proofs.theorems.solver.models.numbering import BUILDABLE, CARDS
from cardproof_proofs.theorems.solver.models.twin_game import room_by_counts
from cardproof_proofs.theorems.solver.models.words import Word, at_least, digging, games
from cardproof_spec.logic import And, Bool, If, Implies, Int, Min, Not, Or

_NEEDED, _TABLEAU, _ALLOWED = (
    games.tally(Word.unknown(name, len(CARDS))) for name in ("needed", "tableau", "allowed")
)
_IS_FILLING = [_NEEDED.lies_in(_TABLEAU), _TABLEAU.lies_in(_ALLOWED)]
_CARD = Word.unknown("card", len(CARDS))
_IS_ONE_CARD = [_CARD != 0, _CARD.has_one_card_at_most()]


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
    counted = _calling(digging.fewest_piles, count=lambda bits: bits)(_ALLOWED, _NEEDED)
    yield Claim(case="fewest_piles counts these", then=counted == ends)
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


@theorem
def can_place_finds_every_filling_with_a_parent(piles: Int) -> Claim:
    """If a filling of at most four piles has `n[p + 1] > n[p]`, `can_place` is true."""

    def code() -> bool:
        can_place = _calling(digging.can_place, fewest_piles=_any_bound(_TABLEAU, piles))
        return bool(can_place(*(_Tested(word.bits) for word in (_ALLOWED, _NEEDED, _CARD))))

    card_is_hidden = Not((_ALLOWED >> 26).meets(games.pairs_of(_CARD)))
    has_room = _has_room(_TABLEAU, games.ALL)
    return _always(code, [*_IS_FILLING, *_IS_ONE_CARD, card_is_hidden, piles <= PILES, has_room])


@theorem
def a_card_that_the_tableau_lets_out_is_playable(piles: Int) -> Claim:
    """`_can_play` is true if the tableau has the needed cards, and the card has somewhere to go."""
    tableau, founded, hidden, blocked, unsure = (
        Word.unknown(name, len(CARDS))
        for name in ("tableau", "founded", "hidden", "blocked", "unsure")
    )

    def code() -> bool:
        bound = _any_bound(games.tally(tableau), piles)
        can_place = _calling(digging.can_place, fewest_piles=bound)
        can_play = _calling(digging.Digger._can_play, fewest_piles=bound, can_place=can_place)
        words = (_Tested(word.bits) for word in (_CARD, hidden, blocked, unsure))
        return bool(can_play(SimpleNamespace(founded=founded), *words))

    return _always(
        code,
        [
            *_IS_ONE_CARD,
            _CARD.lies_in(hidden),
            Not(tableau.meets(hidden | founded)),
            blocked.lies_in(tableau | hidden | unsure),
            piles <= PILES,
            Or(Not(blocked.meets(_CARD)), piles < PILES, _has_room(tableau, BUILDABLE)),
        ],
    )


def _has_room(tableau: Word, buildable: Any) -> Bool:
    """Whether the parent pair of `_CARD` has room."""
    parent = games.parents(games.pairs_of(_CARD)) & buildable
    return room_by_counts(tableau, buildable).meets(parent)


def _always(code: Callable[[], bool], given: list[Bool]) -> Claim:
    return Claim(given=given, then=on_every_path(code, lambda answer: answer, given=given))


def _any_bound(filling: Word, piles: Int) -> Callable[[Word, Word], SymInt]:
    """A `fewest_piles` of which only this is known: it is at most `piles` if `filling` is one."""
    calls = count()

    def fewest_piles(allowed: Word, needed: Word) -> SymInt:
        applies = And(
            *(games.tally(cards & games.ALL) == cards for cards in (allowed, needed)),
            needed.lies_in(filling),
            filling.lies_in(allowed),
        )
        answer = z3.Int(f"answer_{next(calls)}")
        return SymInt(If(applies, Min(answer, piles), answer))

    return fewest_piles


def _calling(function: FunctionType, **stand_ins: object) -> FunctionType:
    """The kernel's own code, with stand-ins for some of the functions that it calls."""
    return FunctionType(function.__code__, function.__globals__ | stand_ins)


def _kept_tested(operation: Callable[..., Word]) -> Callable[..., "_Tested"]:
    return lambda *operands: _Tested(operation(*operands).bits)


class _Tested(Word):
    """A word on which code may branch. Each test forks the path."""

    __and__ = __rand__ = _kept_tested(Word.__and__)
    __or__ = __ror__ = _kept_tested(vars(Word)["__or__"])  # mypy reads Word.__or__ as type's
    __invert__ = _kept_tested(Word.__invert__)
    __lshift__ = _kept_tested(Word.__lshift__)
    __rshift__ = _kept_tested(Word.__rshift__)

    def __ne__(self, other: Word | int) -> SymBool:  # type: ignore[override]
        return SymBool(super().__ne__(other))

    def __bool__(self) -> bool:
        return decide(super().__ne__(0))


def _each_pair_balances(runs: Sequence[Int], piles: Sequence[Int], credit: Sequence[Int]) -> Bool:
    return And(
        *(runs[at] + credit[(at + 1) % len(PAIRS)] <= piles[at] + credit[at] for at in PAIRS)
    )
