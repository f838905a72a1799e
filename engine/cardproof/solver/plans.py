"""How the work is shared under each kind of rules. These numbers affect speed, never a verdict."""

from functools import cache
from typing import NamedTuple

from cardproof.canfield.rules import Rules
from cardproof.certificate.reductions import twins_are_exact
from cardproof.solver.kernel.games import KernelGame, LayoutGame, TwinGame
from cardproof.solver.kernel.style import Style, Weights
from cardproof.solver.relaxations import Rung


class Plan(NamedTuple):
    """Each lane gets one slice of work in a round, but for the exact search."""

    exact: int
    """The exact search's slices."""
    levels: tuple[Rung, ...]
    """The games into which the searches look ahead, from the coarsest."""
    hunts: tuple[tuple[Style, ...], ...]
    """A lane for each group of styles."""
    ladders: tuple[type[KernelGame], ...] = ()
    """A lane for each."""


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

_WRAPPING_STYLES = (
    _merged(_MAKE_SPACES, novelty=150, variants=2),
    _merged(_FEW_PILES, novelty=100, variants=2),
    Style(_FEW_PILES._replace(talon=10, wraps=0), novelty=100, variants=1, merges_twins=True),
    _merged(_MAKE_SPACES, novelty=150, variants=4, lookahead=4),
    Style(Weights(reserve=-40, talon=-5), novelty=200, variants=4, merges_wastes=True),
)
_PLAIN_STYLES = (
    _merged(_MAKE_SPACES._replace(founded=10, talon=-5), novelty=100, variants=1, lookahead=3),
    Style(_KEEP_STOCK, novelty=200, lookahead=9),
)
_BEAM = Style(_SHALLOW_WASTE, is_beam=True, novelty=100, repeat=35)
_SINGLE_PASS_STYLES = (_BEAM, Style(_SHALLOW_WASTE, novelty=100, lookahead=34))


def _levels(kind: type[KernelGame], *dealt: int, stops: bool = False) -> tuple[Rung, ...]:
    return tuple(Rung(kind, cards, stops) for cards in dealt)


@cache
def plan_for(rules: Rules) -> Plan:
    if rules.passes == 1:
        levels = () if twins_are_exact(rules) else _levels(TwinGame, 34)
        return Plan(6, levels, ((_BEAM,), (Style(_SHALLOW_WASTE, novelty=100),)))
    if twins_are_exact(rules):
        return Plan(16, _levels(TwinGame, 3, 9, 18), (_PLAIN_STYLES,))
    if rules.groups == "pile":
        return Plan(4, _levels(LayoutGame, 3, 9, 18), (_PLAIN_STYLES,))
    if not rules.build_on_base:
        return Plan(2, _levels(TwinGame, 3, 9, 18, 34), (_PLAIN_STYLES,))
    levels = _levels(TwinGame, 0, 4, 10, 18, 26, 34, stops=True)
    return Plan(
        1,
        levels,
        (_WRAPPING_STYLES[::2], _WRAPPING_STYLES[1::2]),
        (LayoutGame,) if rules.autofill else (),
    )


def payout_plan(rules: Rules) -> Plan:
    """Looking ahead says nothing about a payout, so ladders do its work."""
    keeps_layout = rules.passes is None and not twins_are_exact(rules)
    return Plan(2, (), ((_BEAM,),), (TwinGame, LayoutGame) if keeps_layout else (TwinGame,))
