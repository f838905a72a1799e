"""How the work is shared under each kind of rules. These numbers affect speed, never a verdict."""

from functools import cache
from typing import NamedTuple

from cardproof.canfield.rules import Rules
from cardproof.certificate.reductions import twins_are_exact
from cardproof.solver.pairs.games import LayoutGame, PairsGame, TwinGame
from cardproof.solver.pairs.relaxations import Rung
from cardproof.solver.pairs.style import Style, Weights


class Plan(NamedTuple):
    """Each lane gets one slice of work in a round, but for the exact search."""

    exact: int
    """The exact search's slices."""
    levels: tuple[Rung, ...]
    """The games into which the searches look ahead, from the coarsest."""
    hunts: tuple[tuple[Style, ...], ...]
    """A lane for each group of styles."""
    ladders: tuple[type[PairsGame], ...] = ()
    """A lane for each."""
    tries_whole_piles: bool = False
    """A lane looks for a win that moves only whole piles, where knots and levels cut far more."""


def _merged(
    weights: Weights, *, novelty: int, variants: int, lookahead: int | None = None
) -> Style:
    return Style(
        weights,
        novelty=novelty,
        variants=variants,
        merges_twins=True,
        merges_wastes=True,
        lookahead=lookahead,
    )


_FEW_PILES = Weights(reserve=-40, talon=5, piles_needed=-70, wraps=-20)
_KEEP_STOCK = Weights(reserve=-40, spaces=30, talon=20)
_MAKE_SPACES = Weights(reserve=-60, spaces=30, piles_needed=-60)
_HOLD_BACK = Weights(founded=-20, reserve=-50, talon=-10, piles_needed=-50, lowest_foundation=-5)
_FILL_TABLEAU = Weights(founded=-10, reserve=-60, talon=-30, piles_needed=-90, wraps=-20)
_SHALLOW_WASTE = Weights(
    founded=60,
    reserve=-50,
    spaces=35,
    piles_needed=-5,
    waste=-15,
    lowest_foundation=18,
    waste_over_lower=-22,
    waste_lowness=-7,
)
_ORDERLY_WASTE = _SHALLOW_WASTE._replace(founded=50, reserve=-25, spaces=20, waste_over_lower=-60)

_PLAIN_HUNTS = (
    (
        _merged(_MAKE_SPACES._replace(founded=10, talon=-5), novelty=100, variants=1, lookahead=3),
        Style(_KEEP_STOCK, novelty=200, lookahead=9),
    ),
)
_WRAPPING_HUNTS = (
    (
        _merged(_MAKE_SPACES, novelty=150, variants=2),
        Style(_HOLD_BACK, novelty=100, variants=2, merges_wastes=True),
        Style(_HOLD_BACK, novelty=150, variants=4, merges_wastes=True, lookahead=10),
    ),
    (
        _merged(_FEW_PILES, novelty=100, variants=2),
        _merged(_FILL_TABLEAU, novelty=100, variants=2, lookahead=4),
        _merged(_MAKE_SPACES, novelty=150, variants=4, lookahead=4),
    ),
)
_SINGLE_PASS_HUNTS = (
    (Style(_ORDERLY_WASTE, novelty=60, variants=2, merges_twins=True),),
    (
        Style(_SHALLOW_WASTE._replace(talon=-25), novelty=150, variants=2, merges_twins=True),
        Style(_SHALLOW_WASTE, novelty=100),
    ),
)
_PAYOUT_HUNTS = ((Style(_SHALLOW_WASTE, is_beam=True, novelty=100, repeat=35),),)


def _levels(kind: type[PairsGame], *dealt: int, stops: bool = False) -> tuple[Rung, ...]:
    return tuple(Rung(kind, cards, stops) for cards in dealt)


def _sparing_levels(kind: type[PairsGame]) -> tuple[Rung, ...]:
    """With many cards at hand, a short reserve is nearly always won."""
    return tuple(Rung(kind, cards, least_reserve=it) for cards, it in ((3, 7), (9, 5), (18, 1)))


@cache
def plan_for(rules: Rules) -> Plan:
    """The layout game can be a level only where whole piles move: otherwise positions repeat."""
    if rules.passes == 1:
        return Plan(6, () if twins_are_exact(rules) else _levels(TwinGame, 34), _SINGLE_PASS_HUNTS)
    if twins_are_exact(rules):
        return Plan(16, _sparing_levels(TwinGame), _PLAIN_HUNTS)
    if rules.groups == "pile":
        return Plan(8, _levels(LayoutGame, 3, 9, 18), _PLAIN_HUNTS)
    is_cramped = not rules.tableau_to_space
    if not rules.build_on_base:
        return Plan(2, _levels(TwinGame, 3, 9, 18, 34), _PLAIN_HUNTS, (LayoutGame,), is_cramped)
    levels = _levels(TwinGame, 0, 4, 10, 18, 26, 34, stops=True)
    return Plan(2 if rules.autofill else 1, levels, _WRAPPING_HUNTS, (LayoutGame,), is_cramped)


def payout_plan(rules: Rules) -> Plan:
    """Looking ahead says nothing about a payout, so ladders do its work."""
    keeps_layout = rules.passes is None and not twins_are_exact(rules)
    return Plan(2, (), _PAYOUT_HUNTS, (TwinGame, LayoutGame) if keeps_layout else (TwinGame,))
