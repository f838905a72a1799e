"""The steps from Canfield to a smaller game, and the rules under which each is proved sound.

The solver, the header and the checker all ask here. docs/researchers/games.md defines the steps.
"""

from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, replace
from enum import Enum, StrEnum
from functools import cache
from typing import Final

from cardproof.canfield.rules import Rules, counts_passes
from cardproof.canfield.scopes import FIRST_RELEASE, THIRD_RELEASE, Scope, settings_outside
from cardproof.canfield.transition import RESERVE_SIZE, STOCK_SIZE, stock_size


class Games(Enum):
    """The two sets of games. The value is the theorem that covers a loss in them."""

    PAIRS = "loss.no_play_beats_an_accepted_certificate"
    SUITS = "family.no_play_beats_an_accepted_certificate"


class Reduction(StrEnum):
    PILE_SYMMETRY = "pile-symmetry"
    STOCK_CLOSURE = "stock-closure"
    REACH = "reach"
    SAFE_MOVES = "safe-moves"
    WIDER_SAFE_MOVES = "wider-safe-moves"
    TWINS = "twins"
    AT_HAND = "at-hand"
    EMPTY_RESERVE = "empty-reserve"
    DIGGING = "digging"
    LOOKAHEAD = "lookahead"
    KNOTS = "knots"
    COUNTING = "counting"
    RANK_DIGGING = "rank-digging"
    TWIN_COUNTING = "twin-counting"


BUILT_IN: Final = frozenset({Reduction.PILE_SYMMETRY, Reduction.STOCK_CLOSURE})
ALWAYS_NAMED: Final = {Games.PAIRS: BUILT_IN, Games.SUITS: BUILT_IN | {Reduction.REACH}}
"""A record cannot be read without these, so every loss names them."""

_PAIRS_SCOPE: Final[Scope] = {**FIRST_RELEASE, "open_reserve": (False, True)}
_SUITS_SCOPE: Final[Scope] = THIRD_RELEASE
_EXACT_TWIN_GAME: Final[Scope] = {
    **_PAIRS_SCOPE,
    "groups": ("any",),
    "tableau_to_space": (True,),
    "build_on_base": (False,),
}
_IN_PAIRS: Final = {Games.PAIRS: _PAIRS_SCOPE}
_IN_SUITS: Final = {Games.SUITS: _SUITS_SCOPE}


@dataclass(frozen=True, slots=True)
class Terms:
    summary: str
    scopes: Mapping[Games, Scope]
    """Where it is proved. The solver uses it nowhere else."""
    version: int = 1
    """A reduction whose meaning changes needs a new version, beside the old one."""
    bounds_payouts: bool = True
    """False if it speaks only of winning."""
    excludes: tuple[Reduction, ...] = ()
    needs: tuple[Reduction, ...] = ()


TERMS: Final[Mapping[Reduction, Terms]] = {
    Reduction.PILE_SYMMETRY: Terms("leave the piles unordered", _IN_PAIRS | _IN_SUITS),
    Reduction.STOCK_CLOSURE: Terms(
        "play any card that dealing can reach, without the deals", _IN_PAIRS | _IN_SUITS
    ),
    Reduction.REACH: Terms(
        "skip a position if one with the same cards has more of the stock in reach",
        _IN_PAIRS | _IN_SUITS,
    ),
    Reduction.SAFE_MOVES: Terms(
        "play a card to its foundation at once when nothing can need it", _IN_PAIRS
    ),
    Reduction.WIDER_SAFE_MOVES: Terms(
        "count a card as safe if all that could be built on it could go up instead",
        _IN_PAIRS,
        needs=(Reduction.SAFE_MOVES,),
    ),
    Reduction.TWINS: Terms("forget the tableau's layout", _IN_PAIRS),
    Reduction.AT_HAND: Terms(
        "keep the late stock cards at hand and place them as chains", _IN_PAIRS
    ),
    Reduction.EMPTY_RESERVE: Terms(
        "count an empty reserve as a win", _IN_PAIRS, bounds_payouts=False
    ),
    Reduction.DIGGING: Terms(
        "drop a position whose waste cannot be dug out within four piles",
        {Games.PAIRS: {**_PAIRS_SCOPE, "passes": (1,)}},
        bounds_payouts=False,
        excludes=(Reduction.AT_HAND,),
    ),
    Reduction.LOOKAHEAD: Terms(
        "drop a position that is lost in a coarser game", _IN_PAIRS, bounds_payouts=False
    ),
    Reduction.KNOTS: Terms(
        "drop a position whose tableau cards each wait for another of them",
        {Games.PAIRS: {**_PAIRS_SCOPE, "groups": ("pile",)}},
        bounds_payouts=False,
        excludes=(Reduction.TWINS,),
    ),
    Reduction.COUNTING: Terms("count the tableau's cards by rank, and forget the rest", _IN_SUITS),
    Reduction.RANK_DIGGING: Terms(
        "in the last pass, drop a position that cannot be dug out, counting by rank",
        {Games.SUITS: {**_SUITS_SCOPE, "take_back": (False,)}},
        bounds_payouts=False,
    ),
    Reduction.TWIN_COUNTING: Terms(
        "count the tableau's cards by rank and colour, and forget the rest",
        {Games.SUITS: {**_SUITS_SCOPE, "build": ("alternate",)}},
    ),
}


@cache
def unsupported_setting(
    rules: Rules, games: Games, reductions: frozenset[Reduction] = frozenset()
) -> str | None:
    """A rule, such as `passes=3`, that the games with these reductions are not proved for."""
    scopes = (TERMS[each].scopes[games] for each in sorted(reductions | ALWAYS_NAMED[games]))
    return next((setting for scope in scopes for setting in settings_outside(rules, scope)), None)


def games_for(rules: Rules) -> Games:
    """The pairs games are far faster, so they play all the rules that they can."""
    return Games.SUITS if unsupported_setting(rules, Games.PAIRS) else Games.PAIRS


@cache
def loosened(rules: Rules) -> Rules:
    """Rules of the pairs games that allow every play of these, if there are such; else these."""
    if rules.reserve_size > RESERVE_SIZE or stock_size(rules) > STOCK_SIZE:
        return rules
    is_counted = counts_passes(rules) and rules.passes in _SUITS_SCOPE["passes"]
    passes = None if is_counted else rules.passes
    loose = replace(
        rules, passes=passes, reserve_size=RESERVE_SIZE, fixed_base=None, open_reserve=False
    )
    return loose if games_for(loose) is Games.PAIRS else rules


@cache
def applicable(
    rules: Rules, games: Games, for_payout: bool = False, beside: frozenset[Reduction] = frozenset()
) -> frozenset[Reduction]:
    """The reductions that may help to rule out a win or, `for_payout`, a number of cards."""
    return frozenset(
        reduction
        for reduction, terms in TERMS.items()
        if games in terms.scopes
        and not settings_outside(rules, terms.scopes[games])
        and not any(_misuses(reduction, for_payout, beside))
    )


@cache
def twins_are_exact(rules: Rules) -> bool:
    """Whether every move of the twin game is a few real moves."""
    return not settings_outside(rules, _EXACT_TWIN_GAME)


def mistakes_in(reductions: Set[Reduction], for_payout: bool) -> Iterator[str]:
    """Why one set of positions may not rely on all of these."""
    for reduction in sorted(reductions):
        yield from _misuses(reduction, for_payout, reductions)
        for other in TERMS[reduction].needs:
            if other not in reductions:
                yield f"{reduction} needs {other}"


def _misuses(reduction: Reduction, for_payout: bool, beside: Set[Reduction]) -> Iterator[str]:
    if for_payout and not TERMS[reduction].bounds_payouts:
        yield f"{reduction} cannot bound a payout"
    for other in TERMS[reduction].excludes:
        if other in beside:
            yield f"{reduction} cannot go with {other}"
