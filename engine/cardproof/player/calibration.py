"""Fits the correction of the estimates to what whole games at the default effort paid."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Final

from cardproof.canfield.deals import deal
from cardproof.canfield.rules import Rules
from cardproof.player.api import think
from cardproof.player.choosing import budget_for
from cardproof.player.estimates import STAGES, log_odds_of
from cardproof.player.games import turns
from cardproof.player.kernel.network import LOGIT, WIN
from cardproof.player.weights import Weights

_STIFFNESS: Final = 2.0  # pulls a stage with few games towards no correction
_NEWTON_STEPS: Final = 25


def calibrated(weights: Weights, deals: Iterable[tuple[int, Rules]]) -> Weights:
    network = weights.network()
    samples: list[list[tuple[float, float]]] = [[] for _ in STAGES]
    for seed, rules in deals:
        player = partial(think, network=network, budget=budget_for(rules, 1))
        outlooks = [outlook for _, _, outlook in turns(deal(seed=seed, rules=rules), player)]
        for outlook in outlooks:
            if (log_odds := log_odds_of(outlook, network)) is not None:
                share = (outlooks[-1].certain - outlook.certain) / (WIN - outlook.certain)
                samples[outlook.stage].append((log_odds / LOGIT, share))
    return replace(weights, calibration=tuple(map(fitted_line, samples)))


def fitted_line(samples: Sequence[tuple[float, float]]) -> tuple[int, int]:
    """The slope and shift of a logistic regression of shares on log-odds, by Newton's method."""
    slope, shift = 1.0, 0.0
    for _ in range(_NEWTON_STEPS):
        by_slope, by_shift = _STIFFNESS * (1 - slope), -_STIFFNESS * shift
        square, cross, plain = _STIFFNESS, 0.0, _STIFFNESS
        for log_odds, share in samples:
            expected = 1 / (1 + math.exp(-(slope * log_odds + shift)))
            error, weight = share - expected, expected * (1 - expected)
            by_slope, by_shift = by_slope + error * log_odds, by_shift + error
            square += weight * log_odds * log_odds
            cross, plain = cross + weight * log_odds, plain + weight
        scale = 0.5 / (square * plain - cross * cross)  # half steps do not overshoot
        slope += scale * (plain * by_slope - cross * by_shift)
        shift += scale * (square * by_shift - cross * by_slope)
    return round(slope * LOGIT), round(shift * LOGIT)
