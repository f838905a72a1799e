"""From the planner's value to dollars.

The network learns the results of a quick player, and the player that advises does better. Its
calibration corrects for that, by stage of the game.
"""

from bisect import bisect_left
from typing import Final, NamedTuple

from cardproof.canfield.transition import PACK_PRICE, PAY_PER_CARD
from cardproof.canfield.view import View
from cardproof.player.kernel.network import LOGIT, MOST_LOG_ODDS, WHOLE, WIN, Network
from cardproof.player.weights import Calibration

STAGES: Final = ("stock unseen", "reserve 10 or more", "reserve 6 to 9", "reserve 0 to 5")


class Outlook(NamedTuple):
    """A line's value, and the part of it that is certain."""

    value: int
    certain: int
    stage: int


def stage_of(view: View) -> int:
    if None in view.stock or None in view.waste:
        return 0
    return 1 if len(view.reserve) >= 10 else 2 if len(view.reserve) >= 6 else 3


def log_odds_of(outlook: Outlook, network: Network) -> int | None:
    """Of the share of the uncertain money that is expected. None if nothing is left to chance."""
    if outlook.value <= outlook.certain or outlook.value == WIN:
        return None
    share = WHOLE * (outlook.value - outlook.certain) // (WIN - outlook.certain)
    steps = range(-MOST_LOG_ODDS, MOST_LOG_ODDS)
    return bisect_left(steps, share, key=network.share) - MOST_LOG_ODDS


def expected_net(outlook: Outlook, network: Network, calibration: Calibration) -> float:
    value = max(outlook.value, outlook.certain)
    if calibration and (log_odds := log_odds_of(outlook, network)) is not None:
        slope, shift = calibration[outlook.stage]
        share = network.share(log_odds * slope // LOGIT + shift)
        value = outlook.certain + (WIN - outlook.certain) * share // WHOLE
    cents = 100 * PAY_PER_CARD * value // WHOLE - 100 * PACK_PRICE
    return cents / 100
