"""A lossy search for good lines. It makes only real moves, and its failure proves nothing.

It expands the position with the best score, less a penalty for the effort already spent near it.
With a `width`, it is a beam: that many positions from each layer of progress, in order.
"""

import cython

from cardproof.solver.limits import Loan
from cardproof.solver.pairs.style import Style

if not cython.compiled:
    from cardproof.solver.pairs.games import PairsGame, tally
    from cardproof.solver.pairs.packing import (
        BOTTOMS,
        DETAILS,
        FOUNDED,
        HUNT_LAYERS,
        HUNT_PRIORITIES,
        MOST_RESERVE,
        MOST_TALON,
        NODE_WORDS,
        TABLEAU,
        all_sizes,
        heights_and_reserve,
        reserve_size,
        waste_size,
        without_move,
    )
    from cardproof.solver.pairs.scoring import Scorer
    from cardproof.solver.search.intrinsics import count, mix, number, prefetch, word
    from cardproof.solver.search.lookahead import Lookahead
    from cardproof.solver.search.packing import MOST_RESULTS, WORDS

BYTES_PER_STATE = 256

_MOST_NODES = 2**25
_LAYERS_SPANNED = 100

# A node's last word links it to the next in its queue, then to its parent, and ends in its score.
_LINKS = WORDS
_LINK = _MOST_NODES - 1
_PARENT = 25
_SCORE = 50

_MOST_PERCENT_SEEN = 75
_SEEN_TO_SPARE = 256


class Hunt:
    """It takes about `budget` positions. Each row of `nodes` is one, with a word of links."""

    def __init__(
        self,
        game: "PairsGame",
        scorer: "Scorer",
        lookahead: "Lookahead | None",
        style: Style,
        loan: Loan,
        *,
        budget: int,
        salt: int,
    ) -> None:
        if not cython.compiled:
            self.highest, self.least = [0] * HUNT_LAYERS, [0] * HUNT_LAYERS
            self.keys = [0] * MOST_RESULTS
        self.game, self.scorer, self.lookahead = game, scorer, lookahead
        self.nodes = loan.rows(min(3 * budget + 1024, _MOST_NODES), NODE_WORDS)
        self.seen, self.visits = loan.words(12 * budget + 2048), loan.counters(2 * budget)
        layers = HUNT_LAYERS if style.is_beam else 1
        self.queues = loan.counters(HUNT_PRIORITIES * layers, sparse=True)
        self.width = budget // _LAYERS_SPANNED if style.is_beam else 0
        self.budget, self.salt = budget, salt
        self.variants, self.novelty, self.repeat = style.variants, style.novelty, style.repeat
        self.merges_twins, self.merges_wastes = style.merges_twins, style.merges_wastes
        self.layer = self.taken = self.spare = self.stored = self.states = self.best_node = 0
        self.unused, self.best = 1, -1  # node 0 stands for none
        self.is_finished = False
        for layer in range(number(HUNT_LAYERS)):
            self.highest[layer], self.least[layer] = -1, HUNT_PRIORITIES
        game.settled(game.start)
        self._add_new(1, 0)

    def run(self, states: int) -> None:
        """Expand up to that many positions. It returns early at the goal."""
        stop = self.states + number(states)
        with cython.nogil:
            self._run(stop)
        if not self.width and self.states >= self.budget:
            self.is_finished = True

    def line(self) -> list[list[int]]:
        """The positions on the way to the best one."""
        line, node = [], self.best_node
        while node:
            line.append([self.nodes[node, part] for part in range(number(WORDS))])
            node = number(self.nodes[node, _LINKS] >> _PARENT & _LINK)
        return line[::-1]

    def _run(self, stop: int) -> None:
        while self.states < stop:
            node = self._next() if self._has_room() else 0
            if not node:
                self.is_finished = True
                return
            tableau, founded = self.nodes[node, TABLEAU], self.nodes[node, FOUNDED]
            bottoms, details = self.nodes[node, BOTTOMS], self.nodes[node, DETAILS]
            self.states += 1
            if self._is_hopeless(tableau, founded, bottoms, details):
                continue
            results = self.game.expand(tableau, founded, bottoms, details)
            if results:  # a dead end uses up none of a beam's width
                self.visits[self._stage_counter(details)] += 1
                if self.repeat:
                    self.visits[self._cards_counter(tableau, details)] += 1
                self.taken += 1
            self._add_new(results, node)
            if count(founded) > self.best:
                self.best, self.best_node = count(founded), node
                if self.best >= self.game.goal:
                    return

    def _has_room(self) -> bool:
        return self.unused + MOST_RESULTS < len(self.nodes) and (
            100 * (self.stored + _SEEN_TO_SPARE) < _MOST_PERCENT_SEEN * len(self.seen)
        )

    def _is_hopeless(self, tableau: int, founded: int, bottoms: int, details: int) -> bool:
        if self.lookahead is None:
            return False
        answer = self.lookahead.is_lost(tableau, founded, bottoms, details)
        self.states += self.lookahead.spent
        return answer

    def _next(self) -> int:
        """Take the best node. Penalties only grow, so its priority is checked on the way out."""
        while self.layer < (HUNT_LAYERS if self.width else 1):
            priority = self.highest[self.layer]
            if priority < self.least[self.layer] or 0 < self.width <= self.taken:
                self._close_layer()
                continue
            queue = self.layer * HUNT_PRIORITIES + priority
            node = number(self.queues[queue])
            if not node:
                self.highest[self.layer] -= 1
                continue
            self.queues[queue] = self.nodes[node, _LINKS] & _LINK
            now = self._priority(node)
            if now >= priority:
                return node
            self._enqueue(node, self.layer, now)
        return 0

    def _close_layer(self) -> None:
        """Move on, and keep the nodes that were passed over for reuse."""
        for priority in range(self.least[self.layer], self.highest[self.layer] + 1):
            node = number(self.queues[self.layer * HUNT_PRIORITIES + priority])
            while node:
                following = number(self.nodes[node, _LINKS] & _LINK)
                self.nodes[node, _LINKS] = word(self.spare)
                self.spare = node
                node = following
        self.layer += 1
        self.taken = 0

    def _add_new(self, results: int, parent: int) -> None:
        for index in range(results):
            result = self.game.results[index]
            key = self._key(result[TABLEAU], result[BOTTOMS], result[DETAILS])
            self.keys[index] = key
            prefetch(self.seen, number((key >> 32) * word(len(self.seen)) >> 32))
        for index in range(results):
            key = self.keys[index]
            if not self._is_new(key):
                continue
            node = self.spare
            if node:
                self.spare = number(self.nodes[node, _LINKS])
            else:
                node = self.unused
                self.unused += 1
            result = self.game.results[index]
            for part in range(number(WORDS)):
                self.nodes[node, part] = result[part]
            tableau, founded, details = result[TABLEAU], result[FOUNDED], result[DETAILS]
            score = self.scorer.score(tableau, founded, result[BOTTOMS], details)
            score += number(key >> 16 & 3) + HUNT_PRIORITIES // 2
            score = min(max(score, 0), number(HUNT_PRIORITIES) - 1)
            self.nodes[node, _LINKS] = word(parent) << _PARENT | word(score) << _SCORE
            self._enqueue(node, self._layer_of(tableau, founded, details), self._priority(node))

    def _is_new(self, key: int) -> bool:
        slot = number((key >> 32) * word(len(self.seen)) >> 32)
        while self.seen[slot]:
            if self.seen[slot] == key:
                return False
            slot = slot + 1 if slot + 1 < len(self.seen) else 0
        self.seen[slot] = key
        self.stored += 1
        return True

    def _enqueue(self, node: int, layer: int, priority: int) -> None:
        queue = layer * HUNT_PRIORITIES + priority
        self.nodes[node, _LINKS] = self.nodes[node, _LINKS] & ~_LINK | self.queues[queue]
        self.queues[queue] = node
        self.highest[layer] = max(self.highest[layer], priority)
        self.least[layer] = min(self.least[layer], priority)

    def _key(self, tableau: int, bottoms: int, details: int) -> int:
        """A hash that positions share if they are to count as one."""
        whole = mix(mix(tableau, bottoms ^ self.salt), without_move(details))
        if not self.variants:
            return whole | 1
        outline = mix(tally(tableau) if self.merges_twins else tableau, bottoms ^ self.salt)
        sizes = heights_and_reserve(details) if self.merges_wastes else all_sizes(details)
        variant = (whole >> 40) % word(self.variants)
        return mix(outline, sizes | variant << 26) | 1

    def _layer_of(self, tableau: int, founded: int, details: int) -> int:
        """A count of progress that no move lowers."""
        if not self.width:
            return 0
        talon = count(self.game.dealt & ~(tableau | founded))
        layer = count(founded) + MOST_RESERVE - reserve_size(details) + MOST_TALON - talon
        return layer if self.game.redeals else layer + MOST_TALON - talon + waste_size(details)

    def _stage_counter(self, details: int) -> int:
        """Where the visits to positions with this reserve and these foundations are counted."""
        return number((mix(heights_and_reserve(details), 1) >> 32) * word(len(self.visits)) >> 32)

    def _cards_counter(self, tableau: int, details: int) -> int:
        """Where the visits to positions that differ only in layout are counted."""
        return number((mix(tableau, all_sizes(details)) >> 32) * word(len(self.visits)) >> 32)

    def _priority(self, node: int) -> int:
        details = self.nodes[node, DETAILS]
        priority = number(self.nodes[node, _LINKS] >> _SCORE)
        visits = self.visits[self._stage_counter(details)] + 1
        while visits > 1:
            visits >>= 1
            priority -= self.novelty
        if self.repeat:
            priority -= self.repeat * number(
                self.visits[self._cards_counter(self.nodes[node, TABLEAU], details)]
            )
        return max(priority, 0)
