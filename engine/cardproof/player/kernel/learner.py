"""Learning the network by temporal differences, from the planner's own games.

Only this file deals with fractions. It adds, multiplies, divides and takes square roots, which
IEEE 754 rounds alike everywhere.
"""

from array import array

import cython

if not cython.compiled:
    from math import sqrt

    from cardproof.player.kernel.board import SLOTS, Board
    from cardproof.player.kernel.features import MOST_ROWS, Features
    from cardproof.player.kernel.network import (
        LOGIT,
        MOST_OUTPUT,
        OUTPUT_ONE,
        TABLE_ONE,
        UNITS,
        WHOLE,
        WIN,
        Evaluator,
        Network,
    )
    from cardproof.player.kernel.planner import Planner, payout
    from cardproof.solver.pairs.packing import CARDS, PILES
    from cardproof.solver.search.intrinsics import bit, count, lowest, mix, number, word

    # learner.pxd has the same constants.
    REMEMBERED = 2**17
    MOST_STEPS = 1024
    ON_THE_WAY = -1  # in place of a value, for a position that is not a candidate


class Learner:
    """Deals games, lets the planner play them, and changes the planner's network in place."""

    def __init__(
        self,
        planner: Planner,
        *,
        persistence: float,
        luck_removed: float,
        replays: int,
        experience: float,
    ) -> None:
        """`persistence` is the lambda of TD(lambda). `experience` slows the first changes."""
        if not cython.compiled:
            self.truth, self.output, self.change = [0] * SLOTS, [0.0] * UNITS, [0.0] * UNITS
            self.paid, self.values, self.luck = [0] * MOST_STEPS, [0] * MOST_STEPS, [0] * MOST_STEPS
        self.planner, self.replays = planner, replays
        self.persistence, self.luck_removed = persistence, luck_removed
        self.board: Board = planner.board
        self.features: Features = planner.features
        self.network: Network = planner.network
        self.evaluator: Evaluator = planner.evaluator
        self.table = array("f", list(self.network.table))
        for unit in range(UNITS):
            self.output[unit] = self.network.output[unit]
        self.bias = float(self.network.bias)
        rows = len(self.table) // UNITS
        self.squares = array("d", [experience]) * rows  # the errors that each row has met
        self.all_squares = 1 + 100 * experience
        self.examples = array("h", [0]) * (REMEMBERED * MOST_ROWS)
        self.sizes = array("h", [0]) * REMEMBERED
        self.targets = array("d", [0]) * REMEMBERED
        self.stored, self.steps, self.random = 0, 0, 0

    def learn_from(self, seed: int, games: int, limit: int, rate: float) -> int:
        """Play the games of that many seeds, and return the sum of their values."""
        total = number(0)
        for game in range(games):
            self.random = mix(word(seed + game), 1)
            self._deal()
            result = self._play(limit)
            self._set_targets(result)
            for _ in range(self.steps * self.replays):
                self._learn(self._below(min(self.stored, REMEMBERED)), rate)
            total += result
        return total

    def _below(self, bound: int) -> int:
        self.random = mix(self.random, 0x2545F491)
        return number((self.random >> 32) * word(bound) >> 32)

    def _deal(self) -> None:
        """With redeals, a player who sees every card dealt starts with the whole stock seen."""
        piles, up = PILES - self.board.missing_piles, count(self.board.first_up)
        self.board.clear(self.board.full_reserve, CARDS - self.board.full_reserve - piles - up)
        slots = self.board.unseen
        self.board.founded = self.board.first_up  # the suits are alike, so any base card serves
        self.board.hidden &= ~self.board.founded
        pack = self.board.hidden
        for place in range(CARDS - up):
            rest = pack
            for _ in range(self._below(count(pack))):
                rest &= rest - 1
            card = lowest(rest)
            pack &= ~bit(card)
            if place < piles:
                self.board.put(card, bit(card), card, place)
                self.board.hidden &= ~bit(card)
            else:
                self.truth[lowest(slots)] = card
                slots &= slots - 1
        reserve = self.board.unseen & ~self.board.talon if self.board.open_reserve else word(0)
        talon = self.board.talon if self.board.needs_imagined_stock() else word(0)
        self._show(self.board.blanks() | reserve | talon)

    def _show(self, slots: int) -> None:
        while slots:
            self.board.tell(lowest(slots), self.truth[lowest(slots)])
            slots &= slots - 1
        self.board.eliminate()

    def _play(self, limit: int) -> int:
        self.steps = 0
        while True:
            while self.board.free_look():
                self.board.play(self.board.free_look())
                self._show(self.board.blanks())
            result = self.planner.plan(limit)
            if not self.planner.found:
                break
            node = self.planner.valued[0]
            is_wide = self.board.has_wide_choice()
            while is_wide and self.planner.tree.depth(node):
                node = self.planner.tree.parent(node)
                self._note_on_the_way(node)
            self.planner.tree.load(self.planner.nodes[0])
            luck = self._luck() if self.luck_removed and is_wide else 0
            self.planner.tree.load(self.planner.valued[0])
            self._note(self.planner.value(0), luck)
            self.planner.tree.load(self.planner.nodes[0])
            self._show(self.board.blanks())
        if self.board.has_wide_choice() and self.board.hidden:
            self._note_on_the_way(0)
        elif self.planner.guides_endings():
            node = self.planner.tree.richest
            while self.planner.tree.depth(node):
                node = self.planner.tree.parent(node)
                self._note_on_the_way(node)
        return result

    def _luck(self) -> int:
        """How much better the next card to show is than the mean hidden one. It averages zero."""
        hidden, unseen, actual = self.board.hidden, self.board.unseen, number(0)
        if count(hidden) == 2:
            return 0  # the network is not taught positions with nothing hidden
        total, rest, shown = number(0), hidden, self.truth[lowest(self.board.blanks())]
        while rest:
            self.board.suppose(lowest(rest))
            value = self.planner.value(0)
            total += value
            if lowest(rest) == shown:
                actual = value
            rest &= rest - 1
            self.board.hidden, self.board.unseen = hidden, unseen
        return actual - total // count(hidden)

    def _note_on_the_way(self, node: int) -> None:
        if self.steps < MOST_STEPS - CARDS:  # room is kept for a candidate at every reveal
            self.planner.tree.load(node)
            self.features.describe()
            self._note(ON_THE_WAY, 0)

    def _note(self, value: int, luck: int) -> None:
        """Remember the position that was described last."""
        example = self.stored % REMEMBERED
        for index in range(self.features.size + 1):
            self.examples[example * MOST_ROWS + index] = self.features.rows[index]
        self.sizes[example] = self.features.size
        self.paid[self.steps] = payout(self.board.founded)
        self.values[self.steps], self.luck[self.steps] = value, luck
        self.stored += 1
        self.steps += 1

    def _set_targets(self, result: int) -> None:
        outlook = 1.0 * result
        for back in range(1, self.steps + 1):
            step = self.steps - back
            outlook -= self.luck_removed * self.luck[step]
            share = (outlook - self.paid[step]) / (WIN - self.paid[step])
            self.targets[(self.stored - back) % REMEMBERED] = share
            if self.values[step] != ON_THE_WAY:
                outlook += (1 - self.persistence) * (self.values[step] - outlook)

    def _learn(self, example: int, rate: float) -> None:
        """One step down the cross-entropy, with AdaGrad by row."""
        self.features.size = self.sizes[example]
        for index in range(self.features.size + 1):
            self.features.rows[index] = self.examples[example * MOST_ROWS + index]
        share = 1.0 * self.network.share(self.evaluator.log_odds()) / WHOLE
        error = self.targets[example] - share
        self.all_squares += error * error
        stride = rate * error / sqrt(self.all_squares)
        self.bias += stride * LOGIT
        self.network.bias = int(self.bias)
        pull = rate * error * TABLE_ONE / OUTPUT_ONE
        push = 0.3 * stride * OUTPUT_ONE / TABLE_ONE
        for unit in range(UNITS):
            active = self.evaluator.active[unit]
            self.change[unit] = self.output[unit] * pull * (active > 0)
            weight = self.output[unit] + active * push
            self.output[unit] = max(min(weight, 1.0 * MOST_OUTPUT), -1.0 * MOST_OUTPUT)
            self.network.output[unit] = int(self.output[unit])
        for index in range(self.features.size):
            row = self.features.rows[index]
            self.squares[row] += error * error
            self._change_row(row * UNITS, 1 / sqrt(self.squares[row]))

    def _change_row(self, start: int, scale: float) -> None:
        for unit in range(UNITS):
            self.table[start + unit] += self.change[unit] * scale
            self.network.table[start + unit] = int(self.table[start + unit])
