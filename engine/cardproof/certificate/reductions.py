"""The steps from Canfield to a smaller game: where each is sound, and which theorem covers it.

The solver, the header and the checker all ask here. docs/relaxations.md defines the steps.
"""

from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, fields
from enum import StrEnum
from functools import cache
from itertools import pairwise
from typing import Final

from cardproof.canfield.rules import Rules
from cardproof.certificate.claims import ANY_LOSS, Claim, FamilyLoss, Flaw, Loss, Refused, Win
from cardproof.certificate.family import FAMILY_THEOREM, loosened

LOSS_THEOREM: Final = "loss.no_play_beats_an_accepted_certificate"
WIN_THEOREM: Final = "canfield.the_engine_follows_the_spec_in_every_game"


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

    @property
    def version(self) -> int:
        return _TERMS[self].version

    @property
    def summary(self) -> str:
        return _TERMS[self].summary


BUILT_IN: Final = frozenset({Reduction.PILE_SYMMETRY, Reduction.STOCK_CLOSURE})
"""A record cannot be read without these, so every loss names them."""

_Scope = Mapping[str, tuple[object, ...]]
"""The values of each rule field that some code was written for. Other fields need their default."""

# Never widen this: add a new value to the scope of each game or reduction that is shown to suit it.
_ORIGINAL_RULES: Final[_Scope] = {
    "draw": (1, 3),
    "passes": (1, None),
    "groups": ("any", "top-or-pile", "pile"),
    "autofill": (False, True),
    "tableau_to_space": (False, True),
    "build_on_base": (False, True),
    "open_reserve": (False, True),  # it changes no move
}

# The twin game's scope is that of the reduction `twins`.
_LAYOUT_GAME: Final[_Scope] = _ORIGINAL_RULES
_EXACT_TWIN_GAME: Final[_Scope] = {
    **_ORIGINAL_RULES,
    "groups": ("any",),
    "tableau_to_space": (True,),
    "build_on_base": (False,),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class _Terms:
    summary: str
    version: int
    """A reduction whose meaning changes needs a new version, beside the old one."""
    scope: _Scope
    proved_with_twins: bool
    proved_with_layouts: bool
    """The loss theorem covers it in the twin game, and in the layout game."""
    bounds_payouts: bool = True
    """False if it speaks only of winning."""
    excludes: tuple[Reduction, ...] = ()
    needs: tuple[Reduction, ...] = ()


_TERMS: Final[Mapping[Reduction, _Terms]] = {
    Reduction.PILE_SYMMETRY: _Terms(
        summary="leave the piles unordered",
        version=1,
        scope=_ORIGINAL_RULES,
        proved_with_twins=True,
        proved_with_layouts=True,
    ),
    Reduction.STOCK_CLOSURE: _Terms(
        summary="play any card that dealing can reach, without the deals",
        version=1,
        scope=_ORIGINAL_RULES,
        proved_with_twins=True,
        proved_with_layouts=True,
    ),
    Reduction.REACH: _Terms(
        summary="skip a position if one with the same cards has more of the stock in reach",
        version=1,
        scope=_ORIGINAL_RULES,
        proved_with_twins=True,
        proved_with_layouts=True,
    ),
    Reduction.SAFE_MOVES: _Terms(
        summary="play a card to its foundation at once when nothing can need it",
        version=1,
        scope=_ORIGINAL_RULES,
        proved_with_twins=True,
        proved_with_layouts=True,
    ),
    Reduction.WIDER_SAFE_MOVES: _Terms(
        summary="count a card as safe if all that could be built on it could go up instead",
        version=1,
        scope=_ORIGINAL_RULES,
        proved_with_twins=True,
        proved_with_layouts=True,
        needs=(Reduction.SAFE_MOVES,),
    ),
    Reduction.TWINS: _Terms(
        summary="forget the tableau's layout",
        version=1,
        scope=_ORIGINAL_RULES,
        proved_with_twins=True,
        proved_with_layouts=True,
    ),
    Reduction.AT_HAND: _Terms(
        summary="keep the late stock cards at hand and place them as chains",
        version=1,
        scope=_ORIGINAL_RULES,
        proved_with_twins=True,
        proved_with_layouts=True,
    ),
    Reduction.EMPTY_RESERVE: _Terms(
        summary="count an empty reserve as a win",
        version=1,
        scope=_ORIGINAL_RULES,
        proved_with_twins=True,
        proved_with_layouts=True,
        bounds_payouts=False,
    ),
    Reduction.DIGGING: _Terms(
        summary="drop a position whose waste cannot be dug out within four piles",
        version=1,
        scope={**_ORIGINAL_RULES, "passes": (1,)},
        proved_with_twins=True,
        proved_with_layouts=True,
        bounds_payouts=False,
        excludes=(Reduction.AT_HAND,),
    ),
    Reduction.LOOKAHEAD: _Terms(
        summary="drop a position that is lost in a coarser game",
        version=1,
        scope=_ORIGINAL_RULES,
        proved_with_twins=True,
        proved_with_layouts=True,
        bounds_payouts=False,
    ),
    Reduction.KNOTS: _Terms(
        summary="drop a position whose tableau cards each wait for another of them",
        version=1,
        scope={**_ORIGINAL_RULES, "groups": ("pile",)},
        proved_with_twins=False,
        proved_with_layouts=True,
        bounds_payouts=False,
        excludes=(Reduction.TWINS,),
    ),
}


def theorem_for(claim: Claim) -> str | None:
    """The theorem that covers a claim once it is confirmed; None if it needs a written argument."""
    if isinstance(claim, Win):
        return WIN_THEOREM
    if isinstance(claim, FamilyLoss):
        return FAMILY_THEOREM
    sets = (level.reductions for level in claim.levels)
    return LOSS_THEOREM if is_under_the_theorem(*sets) else None


def is_under_the_theorem(*sets: Set[Reduction]) -> bool:
    """Whether it covers a loss whose sets, from the first, rely on these reductions."""
    return all(
        _TERMS[name].proved_with_twins
        if Reduction.TWINS in reductions
        else _TERMS[name].proved_with_layouts
        for reductions in sets
        for name in reductions
    )


def require_applicable(loss: Loss) -> None:
    """Raise `Refused` for rules that its game was not written for, and `Flaw` for a misuse."""
    for level in loss.levels:
        if setting := unsupported_setting(loosened(loss.state.rules), level.reductions):
            raise Refused(f"its game and reductions do not support {setting}")
    if mistake := next(_mistakes(loss), None):
        raise Flaw(f"its header is wrong: {mistake}")


def _mistakes(loss: Loss) -> Iterator[str]:
    for level in loss.levels:
        for reduction in sorted(level.reductions):
            if misuse := _misuse(reduction, loss.at_most, level.reductions):
                yield f"{reduction} {misuse}"
            for other in _TERMS[reduction].needs:
                if other not in level.reductions:
                    yield f"{reduction} needs {other}"
    talon = loss.state.waste + loss.state.stock
    for level, coarser in pairwise(loss.levels):
        if Reduction.LOOKAHEAD not in level.reductions:
            yield f"a set that another follows must name {Reduction.LOOKAHEAD}"
        if Reduction.TWINS in level.reductions - coarser.reductions:
            yield f"a set that follows one with {Reduction.TWINS} must name it too"
        if len(talon[: coarser.dealt]) > len(talon[: level.dealt]):
            yield "a set cannot deal more cards than the one before it"
    if Reduction.LOOKAHEAD in loss.levels[-1].reductions:
        yield f"{Reduction.LOOKAHEAD} needs a further set"


@cache
def unsupported_setting(rules: Rules, reductions: frozenset[Reduction] = BUILT_IN) -> str | None:
    """A rule, such as `passes=3`, that the game with these reductions was not written for."""
    scopes = [_TERMS[reduction].scope for reduction in sorted(reductions | BUILT_IN)]
    return setting_outside(
        rules, scopes if Reduction.TWINS in reductions else [_LAYOUT_GAME, *scopes]
    )


@cache
def applicable(
    rules: Rules, at_most: int = ANY_LOSS, beside: frozenset[Reduction] = frozenset()
) -> frozenset[Reduction]:
    """The reductions that may help to show that no play puts up more than `at_most` cards.

    One that is proved in neither game is left out, so that no verdict rests on it.
    """
    return frozenset(
        reduction
        for reduction, terms in _TERMS.items()
        if (terms.proved_with_twins or terms.proved_with_layouts)
        and not (setting_outside(rules, [terms.scope]) or _misuse(reduction, at_most, beside))
    )


@cache
def twins_are_exact(rules: Rules) -> bool:
    """Whether every move of the twin game is a few real moves."""
    return not setting_outside(rules, [_TERMS[Reduction.TWINS].scope, _EXACT_TWIN_GAME])


def setting_outside(rules: Rules, scopes: Iterable[_Scope]) -> str | None:
    for scope in scopes:
        for field in fields(rules):
            if (value := getattr(rules, field.name)) not in scope.get(field.name, (field.default,)):
                return f"{field.name}={value!r}"
    return None


def _misuse(reduction: Reduction, at_most: int, beside: Set[Reduction]) -> str | None:
    terms = _TERMS[reduction]
    if at_most != ANY_LOSS and not terms.bounds_payouts:
        return "cannot bound a payout"
    return next((f"cannot go with {other}" for other in terms.excludes if other in beside), None)
