"""A hunt: takes the best position of each layer in turn, so it is a beam that keeps widening."""

import cython

from cardproof.solver.limits import Loan
from cardproof.solver.suits.style import Style

if not cython.compiled:
    from cardproof.solver.search.intrinsics import count, mix, number, word
    from cardproof.solver.search.packing import MOST_RESULTS, WORDS
    from cardproof.solver.suits.games import ExactGame
    from cardproof.solver.suits.packing import (
        BUILT,
        DETAILS,
        HIGH,
        HUNT_LAYERS,
        HUNT_PRIORITIES,
        HUNT_WORDS,
        LOW,
        PACK,
        founded_count,
        note_in,
        reserve_size,
        with_note,
    )
    from cardproof.solver.suits.scoring import Scorer
    from cardproof.solver.suits.table import SuitsTable

BYTES_PER_NODE = 8 * (HUNT_WORDS + 3 * WORDS // 2) + 2

_PAR = 2800
_LINK = 0xFFFFFFFF


class Hunt:
    """A node is a position, with its score as the note, then its parent and the next in its queue.

    Node 0 stands for none. A layer has the positions with as many cards played or, in the search
    for a short line, as many moves made.
    """

    def __init__(
        self, game: "ExactGame", style: Style, loan: Loan, *, nodes: int, most_moves: int = -1
    ) -> None:
        """With `most_moves`, it seeks the game's goal in no more card moves than that."""
        if not cython.compiled:
            self.tops, self.waiting = [0] * HUNT_LAYERS, [0] * HUNT_LAYERS
        self.game, self.scorer = game, Scorer(game, style)
        self.novelty, self.layouts, self.is_layered = style.novelty, style.layouts, style.is_layered
        nodes += 2 * MOST_RESULTS
        self.seen: SuitsTable = game.new_table(loan.words(WORDS * (3 * nodes // 2)))
        self.nodes, self.visits = loan.rows(nodes, HUNT_WORDS), loan.counters(nodes // 2)
        layers = PACK + 1 if most_moves < 0 else HUNT_LAYERS
        self.queues = loan.counters(HUNT_PRIORITIES * layers, sparse=True)
        self.most_moves = min(most_moves, HUNT_LAYERS - 1)
        self.states = self.best = self.best_node = self.layer = self.layers = self.pending = 0
        self.used = 1
        built, low, high, details = game.start
        self.seen.add(built, low, high, details)
        self._add(built, low, high, details, 0, 0)

    @property
    def is_finished(self) -> bool:
        return not self.pending or self._is_full()

    def run(self, states: int) -> None:
        stop = self.states + number(states)
        with cython.nogil:
            while self.states < stop and self.pending and self.best < self.game.goal:
                if self._is_full():
                    break
                self.layer = self.layer + 1 if self.layer + 1 < self.layers else 0
                while self.waiting[self.layer] and self.states < stop and not self._expand_best():
                    pass

    def line(self) -> list[list[int]]:
        """The positions on the way to the best one."""
        line, node = [], self.best_node
        while node:
            line.append([self.nodes[node, part] for part in range(number(WORDS))])
            node = number(self.nodes[node, WORDS] >> 32)
        return line[::-1]

    def _is_full(self) -> bool:
        return min(len(self.nodes) - self.used, self.seen.room) < MOST_RESULTS

    def _expand_best(self) -> bool:
        """Returns false if the layer's best had to wait or was dropped."""
        layer = self.layer
        while not self.queues[HUNT_PRIORITIES * layer + self.tops[layer]]:
            self.tops[layer] -= 1
        queue = HUNT_PRIORITIES * layer + self.tops[layer]
        node = number(self.queues[queue])
        self.queues[queue] = self.nodes[node, WORDS] & _LINK
        self.waiting[layer] -= 1
        self.pending -= 1
        built, low, high = self.nodes[node, BUILT], self.nodes[node, LOW], self.nodes[node, HIGH]
        details, founded = self.nodes[node, DETAILS], high & ~built
        ground = self._counter(founded, word(reserve_size(details)))
        cards = self._counter(founded, built | low)
        priority = note_in(details) + self.novelty * self._doublings(ground)
        priority = max(priority + self.layouts * self._doublings(cards), 0)
        if priority < self.tops[layer]:
            self._enqueue(node, layer, priority)
            return False
        self.states += 1
        if self.game.is_buried(built, low, high, details):
            return False
        self.visits[ground] += 1
        self.visits[cards] += 1
        found = self.game.expand(built, low, high, details)
        for index in range(found):
            result = self.game.results[index]
            self.seen.prepare(index, result[BUILT], result[LOW], result[HIGH], result[DETAILS])
        for index in range(found):
            result = self.game.results[index]
            built, low, high, details = result[BUILT], result[LOW], result[HIGH], result[DETAILS]
            if self.most_moves < 0:
                later = self.is_layered * count(built | low | high)
            elif layer + self.game.goal - founded_count(built, high) < self.most_moves:
                later = layer + 1
            else:
                continue
            if self.seen.admit(index, built, low, high, details):
                self._add(built, low, high, details, node, later)
        return True

    def _add(self, built: int, low: int, high: int, details: int, parent: int, layer: int) -> None:
        node, score = self.used, _PAR + self.scorer.score(built, low, high, details)
        priority = min(max(score, 0), HUNT_PRIORITIES - 1)
        self.used += 1
        self.nodes[node, BUILT], self.nodes[node, LOW], self.nodes[node, HIGH] = built, low, high
        self.nodes[node, DETAILS] = with_note(details, priority)
        self.nodes[node, WORDS] = word(parent) << 32
        self._enqueue(node, layer, priority)
        if founded_count(built, high) > self.best:
            self.best, self.best_node = founded_count(built, high), node

    def _enqueue(self, node: int, layer: int, priority: int) -> None:
        queue = HUNT_PRIORITIES * layer + priority
        self.nodes[node, WORDS] = self.nodes[node, WORDS] & ~_LINK | self.queues[queue]
        self.queues[queue] = node
        self.tops[layer] = max(self.tops[layer], priority) if self.waiting[layer] else priority
        self.waiting[layer] += 1
        self.pending += 1
        self.layers = max(self.layers, layer + 1)

    def _counter(self, first: int, second: int) -> int:
        return number((mix(first, second) >> 32) * word(len(self.visits)) >> 32)

    def _doublings(self, counter: int) -> int:
        visits, doublings = number(self.visits[counter]) + 1, number(0)
        while visits >> doublings > 1:
            doublings += 1
        return doublings
