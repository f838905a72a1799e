"""A hunt: takes the best position of each layer in turn, so it is a beam that keeps widening."""

from collections.abc import Sequence

import cython

from cardproof.solver.family.style import Style

if not cython.compiled:
    from cardproof.solver.family.digging import FamilyDigger
    from cardproof.solver.family.game import FamilyGame
    from cardproof.solver.family.packing import (
        BUILT,
        DETAILS,
        HIGH,
        HUNT_LAYERS,
        HUNT_PRIORITIES,
        LOW,
        MOST_RESULTS,
        PACK,
        WORDS,
        founded_count,
        move_target,
        moved_card,
        note_in,
        reserve_size,
        with_note,
    )
    from cardproof.solver.family.scoring import FamilyScorer
    from cardproof.solver.family.table import FamilyTable
    from cardproof.solver.kernel.intrinsics import count, mix, number, word

_PAR = 2800
_LINK = 0xFFFFFFFF


class FamilyHunt:
    """A node is a position, with its score as the note, then its parent and the next in its queue.

    Node 0 stands for none. A layer has the positions with as many cards played or, in the search
    for a short line, as many moves made.
    """

    def __init__(
        self,
        game: "FamilyGame",
        start: Sequence[int],
        style: Style,
        digger: "FamilyDigger | None",
        *,
        seen: "FamilyTable",
        nodes: memoryview,
        visits: memoryview,
        queues: memoryview,
    ) -> None:
        if not cython.compiled:
            self.tops, self.waiting = [0] * HUNT_LAYERS, [0] * HUNT_LAYERS
        self.game, self.scorer, self.digger = game, FamilyScorer(game, style), digger
        self.novelty, self.layouts, self.is_layered = style.novelty, style.layouts, style.is_layered
        self.seen, self.nodes, self.visits, self.queues = seen, nodes, visits, queues
        self.goal, self.most_moves = PACK, -1
        self.states = self.best = self.best_node = self.layer = self.layers = self.pending = 0
        self.used = 1
        self._offer(start[BUILT], start[LOW], start[HIGH], start[DETAILS], 0, 0)

    def seek_short_line(self, goal: int, most_moves: int) -> None:
        self.goal, self.most_moves = goal, min(most_moves, HUNT_LAYERS - 1)

    @property
    def is_full(self) -> bool:
        return self._is_full()

    def run(self, states: int) -> None:
        stop = self.states + number(states)
        with cython.nogil:
            while self.states < stop and self.pending and self.best < self.goal:
                if self._is_full():
                    break
                self.layer = self.layer + 1 if self.layer + 1 < self.layers else 0
                while self.waiting[self.layer] and self.states < stop and not self._expand_best():
                    pass

    def line(self) -> list[tuple[int, int]]:
        """The card and the target of each move on the way to `best`."""
        steps, node = [], self.best_node
        while node > 1:
            details = self.nodes[node, DETAILS]
            steps.append((moved_card(details), move_target(details)))
            node = number(self.nodes[node, WORDS] >> 32)
        return steps[::-1]

    def _is_full(self) -> bool:
        return min(len(self.nodes) - self.used, self.seen.room()) < MOST_RESULTS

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
        if self.digger is not None and self.digger.is_buried(built, low, high, details):
            return False
        self.visits[ground] += 1
        self.visits[cards] += 1
        found = self.game.expand(built, low, high, details)
        for index in range(found):
            result = self.game.results[index]
            self.seen.warm(result[BUILT], result[LOW], result[HIGH])
        for index in range(found):
            result = self.game.results[index]
            if self.most_moves < 0:
                later = self.is_layered * count(result[BUILT] | result[LOW] | result[HIGH])
            elif layer + self.goal - founded_count(result[BUILT], result[HIGH]) < self.most_moves:
                later = layer + 1
            else:
                continue
            self._offer(result[BUILT], result[LOW], result[HIGH], result[DETAILS], node, later)
        return True

    def _offer(
        self, built: int, low: int, high: int, details: int, parent: int, layer: int
    ) -> None:
        if not self.seen.admit(built, low, high, details):
            return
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
