"""How the work is shared under each kind of rules. These numbers affect speed, never a verdict."""

from typing import NamedTuple

from cardproof.canfield.rules import Rules
from cardproof.certificate.reductions import twins_are_exact
from cardproof.solver.kernel.style import Style, Weights


class Plan(NamedTuple):
    """The slices that each lane gets in a round, and the hunts that take turns in theirs."""

    exact: int
    late_exact: int
    """The exact search's share once a deal has proved hard."""
    twin_ladder: int
    layout_ladder: int
    hunts: int
    styles: tuple[Style, ...]


def _merged(
    weights: Weights, *, novelty: int, variants: int, lookahead: tuple[int, ...] = ()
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
    _merged(_MAKE_SPACES, novelty=150, variants=4, lookahead=(0, 4)),
    Style(Weights(reserve=-40, talon=-5), novelty=200, variants=4, merges_wastes=True),
)
_PLAIN_STYLES = (
    _merged(_MAKE_SPACES._replace(founded=10, talon=-5), novelty=100, variants=1, lookahead=(3,)),
    Style(_KEEP_STOCK, novelty=200, lookahead=(3, 9)),
)
_BEAM = Style(_SHALLOW_WASTE, is_beam=True, novelty=100, repeat=35)
_SINGLE_PASS_STYLES = (_BEAM, Style(_SHALLOW_WASTE, novelty=100, lookahead=(34,)))

PAYOUT_STYLES = (_BEAM,)


def plan_for(rules: Rules) -> Plan:
    if rules.passes == 1:
        return Plan(1, 2, twin_ladder=2, layout_ladder=0, hunts=2, styles=_SINGLE_PASS_STYLES)
    if twins_are_exact(rules):
        return Plan(2, 10, twin_ladder=2, layout_ladder=0, hunts=3, styles=_PLAIN_STYLES)
    if not rules.build_on_base:
        return Plan(2, 8, twin_ladder=1, layout_ladder=2, hunts=1, styles=_PLAIN_STYLES)
    return Plan(1, 3, twin_ladder=1, layout_ladder=1, hunts=3, styles=_WRAPPING_STYLES)
