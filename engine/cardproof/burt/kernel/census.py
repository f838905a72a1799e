"""Every composition of a pack: its edge, and the chance that a hand starts from it.

The best choice depends only on the unseen cards, the player's total and the visible card. So the
walk visits each stock of unseen cards once, from the fullest down, and weighs its 100 choices. It
adds their worth to the edges of the stocks with three cards more, takes in the deals that start
from those, and passes them on to the stocks with one, two or three cards fewer.

Three things make that cheap:
- `arrivals` counts sequences of values, which are equally likely if they leave the same stock, and
  `edges` is divided by the factorials of the stock. Every step is then a plain addition.
- Stocks that differ only in their tens form a row, and are handled together. Along a row, the
  worth of a choice is a cubic.
- Whether the computer draws splits into three terms with one variable each: see `_behind`.
"""

import mmap
import sys
from collections.abc import Sequence
from contextlib import suppress
from math import factorial, prod

import cython

if not cython.compiled:
    from cardproof.burt.kernel.packing import (
        BY_LEAD,
        BY_PLAYER,
        BY_UPCARD,
        CELLS,
        DRAWS,
        GROUPS,
        LANES,
        MARGIN,
        SPAN,
        STANDS,
        VALUES,
        warm_below,
    )
    from cardproof.burt.kernel.weigher import Weigher


def _zeros(count: int) -> "memoryview[float]":
    """In huge pages, where there are any: the walk has hundreds of distant rows in use."""
    if sys.platform == "linux":
        try:
            memory = mmap.mmap(-1, 8 * count, flags=mmap.MAP_PRIVATE)
        except OSError as error:
            raise MemoryError from error
        with suppress(OSError):
            memory.madvise(mmap.MADV_HUGEPAGE)
        return memoryview(memory).cast("d")
    return memoryview(bytearray(8 * count)).cast("d")


class Census:
    """A stock's place is `LANES` times its row, plus its tens. `visit` the rows, last first."""

    def __init__(self, weigher: "Weigher", pack: Sequence[int], fewest: int) -> None:
        """No hand starts with fewer than `fewest` cards."""
        if not cython.compiled:
            self.full, self.stride, self.left = ([0] * VALUES for _ in range(3))
            self.factorial, self.scale = [0.0] * LANES, [0.0] * LANES
            self.one_ten, self.two_tens, self.three_tens = ([0.0] * LANES for _ in range(3))
            self.best, self.reach, self.draws = ([0.0] * (CELLS * SPAN) for _ in range(3))
            self.sums, self.ramps = ([0.0] * (GROUPS * VALUES * SPAN) for _ in range(2))
            self.totals = [0.0] * (GROUPS * SPAN)
            self.settled, self.waiting, self.echo = ([0.0] * SPAN for _ in range(3))
            self.standing, self.drawing = [0.0] * LANES, [0.0] * LANES
        self.weigher, self.fewest = weigher.copy(), fewest
        self.rows = prod(count + 1 for count in pack[1:])
        for value in range(VALUES):
            self.full[value] = pack[value]
            self.stride[value] = LANES * prod(count + 1 for count in pack[1:value]) if value else 0
        for tens in range(LANES):
            self.factorial[tens] = factorial(tens)
            # Six times the ways to deal one, two and three tens, over those ways from three.
            self.one_ten[tens], self.two_tens[tens] = 2 * tens, tens * (tens - 1)
            self.three_tens[tens] = tens * (tens - 1) * (tens - 2)
        self.arrivals, self.edges = _zeros(self.rows * LANES), _zeros(self.rows * LANES)
        self.arrivals[(self.rows - 1) * LANES + self.full[0]] = 1

    def visit(self, first: int, stop: int) -> None:
        for row in range(stop - 1, first - 1, -1):
            others = self.enter(row)
            self._take_up_waiting(row * LANES)
            self._weigh_choices()
            self._meet_fuller_stocks(row * LANES)
            self._sort_deals(max(self.fewest - 3 - others, 0))
            self._finish_hands(row * LANES)

    def enter(self, row: int) -> int:
        """Set `left` and `orders` for this row, and give its number of cards other than tens."""
        others, self.orders = 0, 1.0
        for value in range(1, VALUES):
            self.left[value] = row % (self.full[value] + 1)
            row //= self.full[value] + 1
            others += self.left[value]
            self.orders *= self.factorial[self.left[value]]
        return others

    def _take_up_waiting(self, here: int) -> None:
        """Until its visit, a row of `edges` holds the deals in which the computer is to draw."""
        for lane in range(LANES):
            self.waiting[lane] = self.edges[here + lane]
            self.edges[here + lane] = 0
        self._draw_for_computer(here, 0)

    def _weigh_choices(self) -> None:
        for value in range(1, VALUES):
            self.weigher.left[value] = self.left[value]
        # Three tens give ways for every triple. The lanes' factors turn them into any number.
        self.weigher.left[0] = 3
        self.weigher.count_ways()
        for lane in range(LANES):
            self.scale[lane] = 1 / (6 * self.orders * self.factorial[lane])
        for cell in range(CELLS):
            at = cell * SPAN + MARGIN
            if not self._can_add(cell % VALUES):
                continue
            self.weigher.split_by_tens(cell)
            stand0, gain0 = 6 * self.weigher.stand_parts[0], 6 * self.weigher.gain_parts[0]
            stand1, gain1 = self.weigher.stand_parts[1], self.weigher.gain_parts[1]
            stand2, gain2 = self.weigher.stand_parts[2], self.weigher.gain_parts[2]
            stand3, gain3 = self.weigher.stand_parts[3], self.weigher.gain_parts[3]
            for lane in range(LANES):
                one, two, three = self.one_ten[lane], self.two_tens[lane], self.three_tens[lane]
                stand = stand0 + stand1 * one + stand2 * two + stand3 * three
                gain = gain0 + gain1 * one + gain2 * two + gain3 * three
                draws = (abs(gain) - abs(gain - 1) + 1) * 0.5  # `gain > 0`, with no branch
                self.draws[at + lane], self.reach[at + lane] = draws, 0
                self.best[at + lane] = (stand + gain * draws) * self.scale[lane]

    def _can_add(self, value: int) -> bool:
        return value == 0 or self.left[value] < self.full[value]

    def _meet_fuller_stocks(self, here: int) -> None:
        """Put back the three cards that are face up, in every way."""
        for low in range(VALUES):
            if not self._can_add(low):
                continue
            self.left[low] += 1
            for middle in range(low, VALUES):
                if not self._can_add(middle):
                    continue
                self.left[middle] += 1
                for high in range(middle, VALUES):
                    if self._can_add(high):
                        self._meet(here, low, middle, high)
                self.left[middle] -= 1
            self.left[low] -= 1

    def _meet(self, here: int, low: int, middle: int, high: int) -> None:
        there = here + self.stride[low] + self.stride[middle] + self.stride[high]
        warm_below(self.edges, there)
        warm_below(self.arrivals, there)
        shift = MARGIN - (low == 0) - (middle == 0) - (high == 0)
        # Each card in turn is the visible one. The player's two can come in either order.
        first = ((middle + high) % VALUES * VALUES + low) * SPAN + shift
        second = ((low + high) % VALUES * VALUES + middle) * SPAN + shift
        third = ((low + middle) % VALUES * VALUES + high) * SPAN + shift
        first_orders = 1.0 + (middle != high)
        second_orders = 2.0 * (middle != low)
        third_orders = (1.0 + (low != middle)) * (high != middle)
        for lane in range(LANES):
            self.edges[there + lane] += (
                first_orders * self.best[first + lane]
                + second_orders * self.best[second + lane]
                + third_orders * self.best[third + lane]
            )
        self._take_in(first, there, first_orders)
        self._take_in(second, there, second_orders)
        self._take_in(third, there, third_orders)

    def _take_in(self, at: int, there: int, orders: float) -> None:
        if orders:
            for lane in range(LANES):
                self.reach[at + lane] += orders * self.arrivals[there + lane]

    def _sort_deals(self, first_lane: int) -> None:
        """Below `first_lane`, the pack was rebuilt before the deal."""
        for at in range(GROUPS * VALUES * SPAN):
            self.sums[at] = 0
        for cell in range(CELLS):
            if self._can_add(cell % VALUES):
                for lane in range(first_lane):
                    self.reach[cell * SPAN + MARGIN + lane] = 0
                self._add_deals(cell)
        for group in range(GROUPS):
            self._ramp(group)
        self._follow_tens(first_lane)

    def _add_deals(self, cell: int) -> None:
        at, player, upcard = cell * SPAN + MARGIN, cell // VALUES, cell % VALUES
        by_player = (BY_PLAYER * VALUES + player) * SPAN
        by_upcard = (BY_UPCARD * VALUES + upcard) * SPAN
        by_lead = (BY_LEAD * VALUES + (VALUES + upcard - player) % VALUES) * SPAN
        for lane in range(LANES):
            self.drawing[lane] = self.reach[at + lane] * self.draws[at + lane]
            self.standing[lane] = self.reach[at + lane] - self.drawing[lane]
        self._add_answers(by_player)
        self._add_answers(by_upcard)
        self._add_answers(by_lead)

    def _add_answers(self, at: int) -> None:
        for lane in range(LANES):
            self.sums[STANDS * VALUES * SPAN + at + lane] += self.standing[lane]
        for lane in range(LANES):
            self.sums[DRAWS * VALUES * SPAN + at + lane] += self.drawing[lane]

    def _follow_tens(self, first_lane: int) -> None:
        """Add the deals that this row sends to itself.

        A hand that ends with only tens stays in the row, and so does a next one that shows three.
        That one is in cell 0, where every key is 0 and the computer is never behind.
        """
        for lane in range(SPAN):
            self.echo[lane] = 0
        self._echo(STANDS, 1)
        self._echo(DRAWS, 2)
        for lane in range(LANES - 4, first_lane - 1, -1):
            deals = self.echo[MARGIN + lane + 3]
            draws = self.draws[MARGIN + lane] > 0
            self.echo[MARGIN + lane - 1 - draws] += deals
            answer = DRAWS if draws else STANDS
            self.totals[answer * SPAN + lane] += deals
            for group in range(answer, answer + 3):
                for shift in range(VALUES):
                    self.ramps[(group * VALUES + shift) * SPAN + lane] += 0.1 * shift * deals

    def _echo(self, answer: int, tens: int) -> None:
        self._behind(answer, 0, 0)
        for lane in range(LANES):
            self.echo[MARGIN + lane - tens] += self.settled[lane]
            self.echo[MARGIN + lane - tens - 1] += self.waiting[lane]
            self.settled[lane] = self.waiting[lane] = 0

    def _ramp(self, group: int) -> None:
        """For each shift, a tenth of the sum over the deals of `(key + shift) % 10`."""
        at, total = group * VALUES * SPAN, group * SPAN
        for lane in range(LANES):
            self.ramps[at + lane] = self.totals[total + lane] = 0
        for key in range(VALUES):
            tenths = key * 0.1
            for lane in range(LANES):
                self.totals[total + lane] += self.sums[at + key * SPAN + lane]
                self.ramps[at + lane] += tenths * self.sums[at + key * SPAN + lane]
        for shift in range(1, VALUES):
            to, wrapping = at + shift * SPAN, at + (VALUES - shift) * SPAN
            for lane in range(LANES):
                step = 0.1 * self.totals[total + lane] - self.sums[wrapping + lane]
                self.ramps[to + lane] = self.ramps[to - SPAN + lane] + step

    def _behind(self, answer: int, hidden: int, drawn: int) -> None:
        """Split the deals that go on with these cards: the computer draws, or the hand is over.

        For digits c and p, `c < p` is `((c - p) % 10 - c + p) / 10`.
        """
        lead = ((answer + BY_LEAD) * VALUES + (VALUES + hidden - drawn) % VALUES) * SPAN
        computer = ((answer + BY_UPCARD) * VALUES + hidden) * SPAN
        player = ((answer + BY_PLAYER) * VALUES + drawn) * SPAN
        for lane in range(LANES):
            behind = self.ramps[lead + lane] - self.ramps[computer + lane]
            behind += self.ramps[player + lane]
            self.waiting[lane] += behind
            self.settled[lane] += self.totals[answer * SPAN + lane] - behind

    def _can_take(self, value: int) -> bool:
        return value == 0 or self.left[value] > 0

    def _finish_hands(self, here: int) -> None:
        for low in range(VALUES):
            if not self._can_take(low):
                continue
            self.left[low] -= 1
            self._behind(STANDS, low, 0)
            self._pass_on(here, here - self.stride[low], low == 0)
            for high in range(low, VALUES):
                if self._can_take(high):
                    self.left[high] -= 1
                    self._behind(DRAWS, low, high)
                    if high != low:
                        self._behind(DRAWS, high, low)
                    there = here - self.stride[low] - self.stride[high]
                    self._pass_on(here, there, (low == 0) + (high == 0))
                    self.left[high] += 1
            self.left[low] += 1

    def _pass_on(self, here: int, there: int, tens: int) -> None:
        """Empty `settled` and `waiting` into the row `there`, less so many tens."""
        warm_below(self.edges, there)
        warm_below(self.arrivals, there)
        for lane in range(LANES):
            self.arrivals[there + lane] += self.settled[tens + lane]
        if there == here:
            self._draw_for_computer(here, tens)
        else:
            for lane in range(LANES):
                self.edges[there + lane] += self.waiting[tens + lane]
        for lane in range(LANES):
            self.settled[lane] = self.waiting[lane] = 0

    def _draw_for_computer(self, here: int, tens: int) -> None:
        for value in range(VALUES):
            if self._can_take(value):
                there, at = here - self.stride[value], tens + (value == 0)
                for lane in range(LANES):
                    self.arrivals[there + lane] += self.waiting[at + lane]
        for lane in range(LANES):
            self.waiting[lane] = 0
