"""From the planner's value to a chance of winning, and to dollars.

The network learns the results of a quick player, and the player that advises does better. A
calibration corrects for that, by rules and by stage of the game.
"""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Final, NamedTuple

from cardproof.canfield.rules import FIELDS
from cardproof.canfield.transition import PACK_PRICE, PAY_PER_CARD
from cardproof.canfield.view import View
from cardproof.player.kernel.network import LOGIT, MOST_LOG_ODDS, WHOLE, WIN, Network
from cardproof.player.weights import Calibration, Fit

STAGES: Final = ("stock unseen", "reserve 10 or more", "reserve 6 to 9", "reserve 0 to 5")
NO_CORRECTION: Final[Fit] = (LOGIT, 0, 0, 0)

_DOUBT: Final = WHOLE // 64  # of the solver's points, since a sample can miss what is rare
_CARDS_PER_UNIT: Final = 16


class Outlook(NamedTuple):
    """A line's value, the part of it that is certain, and the solver's points if it was asked."""

    value: int
    certain: int
    points: int | None
    stage: int
    unseen: int


class Estimate(NamedTuple):
    win_chance: float
    expected_net: float


def stage_of(view: View) -> int:
    if None in view.stock or None in view.waste:
        return 0
    return 1 if len(view.reserve) >= 10 else 2 if len(view.reserve) >= 6 else 3


def signs_of(outlook: Outlook, network: Network) -> tuple[int, ...] | None:
    """What a fit weighs, each in parts of `LOGIT`. None if nothing is left to chance."""
    if outlook.value <= outlook.certain or outlook.value == WIN:
        return None
    share = WHOLE * (outlook.value - outlook.certain) // (WIN - outlook.certain)
    by_network = by_solver = _log_odds(share, network)
    if outlook.points is not None:
        by_solver = _log_odds(_DOUBT + outlook.points * (WHOLE - 2 * _DOUBT) // WHOLE, network)
    return by_network, by_solver, LOGIT * outlook.unseen // _CARDS_PER_UNIT, LOGIT


def nearest(calibrations: Sequence[Calibration], view: View) -> Calibration | None:
    """The one for the most alike game. Seeing as much counts for more than any rule."""

    def distance(each: Calibration) -> tuple[bool, int]:
        rules = sum(getattr(each.rules, name) != getattr(view.rules, name) for name in FIELDS)
        return each.sees != view.sees, rules

    return min(calibrations, key=distance, default=None)


def estimate(outlook: Outlook, network: Network, calibration: Calibration | None) -> Estimate:
    value = max(outlook.value, outlook.certain)
    chance = WHOLE * (value == WIN)
    if (signs := signs_of(outlook, network)) is not None:

        def share(fits: Sequence[Fit] | None) -> int:
            fit = fits[outlook.stage] if fits else NO_CORRECTION
            return network.share(sum(a * b for a, b in zip(fit, signs, strict=True)) // LOGIT)

        chance = share(calibration and calibration.win)
        paid = max(share(calibration and calibration.money), chance)  # a win pays all
        value = outlook.certain + (WIN - outlook.certain) * paid // WHOLE
    cents = 100 * PAY_PER_CARD * value // WHOLE - 100 * PACK_PRICE
    return Estimate(10_000 * chance // WHOLE / 10_000, cents / 100)


def _log_odds(share: int, network: Network) -> int:
    steps = range(-MOST_LOG_ODDS, MOST_LOG_ODDS)
    return bisect_left(steps, share, key=network.share) - MOST_LOG_ODDS
