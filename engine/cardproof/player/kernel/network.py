"""The value of a position, in whole numbers, so that every machine finds the same one.

Add up the position's rows, clip the sums at zero, and take one weighted sum. That is the log-odds
of a *share*: how much of what is still unpaid the position is expected to win.
"""

import mmap
from array import array
from collections.abc import Sequence

import cython

if not cython.compiled:
    from cardproof.player.kernel.features import END, MORE_ROWS, ROWS, Features

    # network.pxd has the same constants.
    UNITS = 64
    WHOLE = 2**20  # a share of one, and the value of one card
    WIN = 100 * WHOLE
    LOGIT = 256  # log-odds of one
    MOST_LOG_ODDS = 12 * LOGIT
    TABLE_ONE, OUTPUT_ONE = 1024, 512
    MOST_OUTPUT = 1023  # so that the weighted sum fits 32 bits


def _shares() -> list[int]:
    """The logistic function at each step of log-odds from zero up."""
    one = 10**30
    shrink = 996101369470117490062864661945  # exp(-1 / LOGIT)
    shares, odds_against = [], one
    for _ in range(MOST_LOG_ODDS + 1):
        shares.append(WHOLE * one // (one + odds_against))
        odds_against = odds_against * shrink // one
    return shares


def _column_sums(table: Sequence[int], rows: list[int]) -> list[int]:
    """Far faster than the loops when they are not compiled. It wraps round as 16 bits do."""
    columns = zip(*(table[row * UNITS : (row + 1) * UNITS] for row in rows), strict=True)
    return [(sum(column) + 32768) % 65536 - 32768 for column in columns]


class Network:
    """It is only read during play, so threads can share it."""

    def __init__(self, table: "array[int]", output: Sequence[int], bias: int) -> None:
        if len(table) not in (ROWS * UNITS, (ROWS + MORE_ROWS) * UNITS) or len(output) != UNITS:
            raise ValueError("the weights do not have the network's shape")
        if not -MOST_OUTPUT <= min(output) <= max(output) <= MOST_OUTPUT:
            raise ValueError("an output weight is too large")
        if not cython.compiled:
            self.output, self.shares = [0] * UNITS, [0] * (MOST_LOG_ODDS + 1)
        aligned = memoryview(mmap.mmap(-1, table.itemsize * len(table))).cast("h")
        aligned[:] = memoryview(table)  # each row fills whole cache lines
        self.table, self.bias = aligned, bias
        for unit in range(UNITS):
            self.output[unit] = output[unit]
        for index, share in enumerate(_shares()):
            self.shares[index] = share

    def share(self, log_odds: int) -> int:
        if log_odds < 0:
            return WHOLE - self.shares[min(-log_odds, MOST_LOG_ODDS)]
        return self.shares[min(log_odds, MOST_LOG_ODDS)]


class Evaluator:
    """Runs a network on the rows that `features` holds, and keeps the clipped sums in `active`."""

    def __init__(self, network: Network, features: Features) -> None:
        if not cython.compiled:
            self.active = [0] * UNITS
        self.network, self.features = network, features

    def log_odds(self) -> int:
        if not cython.compiled:
            sums = _column_sums(self.network.table, self.features.rows[: self.features.size])
        else:
            for unit in range(UNITS):
                sums[unit] = 0
            # If GCC can count the rows, it takes two at a time and uses no vector instructions.
            index = 0
            while self.features.rows[index] != END:
                start = self.features.rows[index] * UNITS
                for unit in range(UNITS):
                    sums[unit] += self.network.table[start + unit]
                index += 1
        total = 0
        for unit in range(UNITS):
            self.active[unit] = max(sums[unit], 0)
            total += self.active[unit] * self.network.output[unit]
        return (total >> 11) + self.network.bias  # TABLE_ONE * OUTPUT_ONE / LOGIT is 2**11
