"""How the work is shared under each kind of rules. These numbers affect speed, never a verdict."""

from typing import NamedTuple

from cardproof.canfield.rules import Rules
from cardproof.solver.kernel.style import Style, Weights


class Plan(NamedTuple):
    """The slices that each lane gets in a round, and the hunts that take turns in theirs."""

    exact: int
    twin_ladder: int
    layout_ladder: int
    hunts: int
    styles: tuple[Style, ...]


_KEEP_STOCK = Weights(founded=10, reserve=-40, spaces=30, talon=10, piles_needed=-40)
_SPEND_STOCK = Weights(founded=10, reserve=-40, spaces=30, talon=-5, piles_needed=-40)
_SHALLOW_WASTE = Weights(60, -50, 35, 0, -5, -15, 18, -22, -7)

_REDEAL_STYLES = (
    Style(_SPEND_STOCK, novelty=100, variants=1, merges_twins=True, merges_wastes=True),
    Style(_KEEP_STOCK, novelty=100, variants=1, merges_wastes=True),
    Style(_KEEP_STOCK._replace(talon=5), novelty=100, variants=1, lookahead=0),
)
_SINGLE_PASS_STYLES = (
    Style(_SHALLOW_WASTE, is_beam=True, novelty=100, repeat=35),
    Style(_SHALLOW_WASTE, novelty=100, lookahead=34),
)

PAYOUT_STYLES = (Style(_SHALLOW_WASTE, is_beam=True, novelty=100, repeat=35),)


def twins_are_exact(rules: Rules) -> bool:
    return rules.groups == "any" and rules.tableau_to_space and not rules.build_on_base


def plan_for(rules: Rules) -> Plan:
    if rules.passes == 1:
        return Plan(2, 2, 0, 2, _SINGLE_PASS_STYLES)
    if twins_are_exact(rules):
        return Plan(2, 1, 0, 1, _REDEAL_STYLES)
    if rules.groups == "pile":
        return Plan(2, 1, 2, 1, _REDEAL_STYLES)
    return Plan(1, 1, 1, 2, _REDEAL_STYLES)
