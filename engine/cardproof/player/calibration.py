"""Fits the estimates to how whole games at the default effort ended."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from operator import mul
from typing import Final, NamedTuple

from cardproof.canfield.deals import deal
from cardproof.canfield.rules import Rules
from cardproof.canfield.view import Sees
from cardproof.player.api import think
from cardproof.player.choosing import budget_for
from cardproof.player.estimates import NO_CORRECTION, STAGES, signs_of
from cardproof.player.games import turns
from cardproof.player.kernel.network import LOGIT, WIN, Network
from cardproof.player.weights import Calibration, Fit

_STIFFNESS: Final = 2.0  # pulls a stage with few games towards no correction
_NEWTON_STEPS: Final = 40
_LONGEST_STEP: Final = 0.5


class Sample(NamedTuple):
    """One advice, and the share of the uncertain money that its game went on to win."""

    stage: int
    signs: tuple[int, ...]
    share: float


def samples_of(network: Network, rules: Rules, sees: Sees, seeds: range) -> Iterator[Sample]:
    player = partial(think, network=network, budget=budget_for(rules, 1))
    for seed in seeds:
        outlooks = [outlook for *_, outlook in turns(deal(seed=seed, rules=rules), player, sees)]
        for outlook in outlooks:
            if (signs := signs_of(outlook, network)) is not None:
                share = (outlooks[-1].certain - outlook.certain) / (WIN - outlook.certain)
                yield Sample(outlook.stage, signs, share)


def calibration_from(samples: Iterable[Sample], rules: Rules, sees: Sees) -> Calibration:
    stages: list[list[Sample]] = [[] for _ in STAGES]
    for sample in samples:
        stages[sample.stage].append(sample)
    money = (fitted([(it.signs, it.share) for it in stage]) for stage in stages)
    win = (fitted([(it.signs, it.share == 1) for it in stage]) for stage in stages)
    return Calibration(rules, sees, tuple(money), tuple(win))


def fitted(samples: Sequence[tuple[Sequence[int], float]]) -> Fit:
    """A logistic regression of results on signs, by Newton's method."""
    prior = [weight / LOGIT for weight in NO_CORRECTION]
    weights, terms = prior.copy(), range(len(prior))
    scaled = [([sign / LOGIT for sign in signs], result) for signs, result in samples]
    for _ in range(_NEWTON_STEPS):
        # Each row is the curvature along one term, followed by the slope.
        rows = [
            [_STIFFNESS * (one == other) for other in terms]
            + [_STIFFNESS * (prior[one] - weights[one])]
            for one in terms
        ]
        for signs, result in scaled:
            expected = (1 + math.tanh(sum(map(mul, weights, signs)) / 2)) / 2
            parts = [*(expected * (1 - expected) * sign for sign in signs), result - expected]
            for one in terms:
                rows[one] = [x + signs[one] * y for x, y in zip(rows[one], parts, strict=True)]
        step = _solved(rows)
        scale = _LONGEST_STEP / max(_LONGEST_STEP, *map(abs, step))
        weights = [weight + scale * change for weight, change in zip(weights, step, strict=True)]
    return tuple(round(weight * LOGIT) for weight in weights)


def _solved(rows: list[list[float]]) -> list[float]:
    """Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting."""
    for index in range(len(rows)):
        pivot = [entry / rows[index][index] for entry in rows[index]]
        rows = [[x - row[index] * y for x, y in zip(row, pivot, strict=True)] for row in rows]
        rows[index] = pivot
    return [row[-1] for row in rows]
