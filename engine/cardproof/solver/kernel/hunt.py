"""A lossy search for good lines. It makes only real moves, and its failure proves nothing.

It expands the position with the best score, less a penalty for the effort already spent near it.
With a `width`, it is a beam: that many positions from each layer of progress, in order.
"""

from collections.abc import Sequence

import cython

from cardproof.solver.kernel.style import Style

if not cython.compiled:
    from cardproof.solver.kernel.games import Game, tally
    from cardproof.solver.kernel.intrinsics import bit, count, mix, number, prefetch, word
    from cardproof.solver.kernel.lookahead import Lookahead
    from cardproof.solver.kernel.scoring import Scorer

_SCORES = 2**14
_LAYERS = 136
_LINK = 2**25 - 1
QUEUES_PER_LAYER, LAYERS = _SCORES, _LAYERS  # Python cannot see the C variables
MOST_NODES = 2**25


class Hunt:
    """A node is a position and a word of links: the next in its queue, its parent, its score."""

    def __init__(
        self,
        game: "Game",
        start: Sequence[int],
        scorer: "Scorer",
        lookahead: "Lookahead | None",
        style: Style,
        *,
        nodes: memoryview,
        seen: memoryview,
        queues: memoryview,
        visits: memoryview,
        width: int,
        salt: int,
    ) -> None:
        if not cython.compiled:
            self.highest, self.least, self.keys = [0] * _LAYERS, [0] * _LAYERS, [0] * 640
        self.game, self.scorer, self.lookahead = game, scorer, lookahead
        self.nodes, self.seen, self.queues, self.visits = nodes, seen, queues, visits
        self.width, self.salt = width, salt
        self.variants, self.novelty, self.repeat = style.variants, style.novelty, style.repeat
        self.merges_twins, self.merges_wastes = style.merges_twins, style.merges_wastes
        self.layer = self.taken = self.spare = self.stored = self.states = self.champion = 0
        self.unused, self.best = 1, -1  # node 0 stands for none
        self.is_finished = False
        for layer in range(_LAYERS):
            self.highest[layer], self.least[layer] = -1, _SCORES
        game.settled(start)
        self._add_new(4, 0)

    def run(self, states: int) -> None:
        """Expand up to that many positions. It returns early at the goal."""
        stop = self.states + number(states)
        with cython.nogil:
            self._run(stop)

    def line(self) -> list[tuple[int, int]]:
        """The foundations and the `rest` of each position on the way to the best one."""
        line, node = [], self.champion
        while node:
            line.append((self.nodes[5 * node + 1], self.nodes[5 * node + 3]))
            node = number(self.nodes[5 * node + 4] >> 25 & _LINK)
        return line[::-1]

    def _run(self, stop: int) -> None:
        while self.states < stop:
            has_room = 5 * (self.unused + 640) < len(self.nodes) and 4 * (
                self.stored + 256
            ) < 3 * len(self.seen)
            node = self._next() if has_room else 0
            if not node:
                self.is_finished = True
                return
            at = 5 * node
            tableau, founded, rest = self.nodes[at], self.nodes[at + 1], self.nodes[at + 3]
            self.states += 1
            if self._is_hopeless(at):
                continue
            self.visits[self._cell(rest)] += 1
            if self.repeat:
                self.visits[self._family(tableau, rest)] += 1
            self.taken += 1
            self._add_new(self.game.expand(tableau, founded, self.nodes[at + 2], rest), node)
            if count(founded) > self.best:
                self.best, self.champion = count(founded), node
                if self.best >= self.game.goal:
                    return

    def _is_hopeless(self, at: int) -> bool:
        if self.lookahead is None:
            return False
        before = self.lookahead.states
        answer = self.lookahead.is_hopeless(
            self.nodes[at], self.nodes[at + 1], self.nodes[at + 2], self.nodes[at + 3]
        )
        self.states += self.lookahead.states - before
        return answer

    def _next(self) -> int:
        """Take the best node. Penalties only grow, so its priority is checked on the way out."""
        while self.layer < (_LAYERS if self.width else 1):
            priority = self.highest[self.layer]
            if priority < self.least[self.layer] or 0 < self.width <= self.taken:
                self._close_layer()
                continue
            queue = self.layer * _SCORES + priority
            node = number(self.queues[queue])
            if not node:
                self.highest[self.layer] -= 1
                continue
            self.queues[queue] = self.nodes[5 * node + 4] & _LINK
            now = self._priority(node)
            if now >= priority:
                return node
            self._enqueue(node, self.layer, now)
        return 0

    def _close_layer(self) -> None:
        """Move on, and keep the nodes that were passed over for reuse."""
        for priority in range(self.least[self.layer], self.highest[self.layer] + 1):
            node = number(self.queues[self.layer * _SCORES + priority])
            while node:
                following = number(self.nodes[5 * node + 4] & _LINK)
                self.nodes[5 * node + 4] = word(self.spare)
                self.spare = node
                node = following
        self.layer += 1
        self.taken = 0

    def _add_new(self, size: int, parent: int) -> None:
        for at in range(0, size, 4):
            key = self._key(self.game.found[at], self.game.found[at + 2], self.game.found[at + 3])
            self.keys[at // 4] = key
            prefetch(self.seen, number((key >> 32) * word(len(self.seen)) >> 32))
        for at in range(0, size, 4):
            key = self.keys[at // 4]
            if not self._is_new(key):
                continue
            node = self.spare
            if node:
                self.spare = number(self.nodes[5 * node + 4])
            else:
                node = self.unused
                self.unused += 1
            for index in range(4):
                self.nodes[5 * node + index] = self.game.found[at + index]
            tableau, founded, rest = (
                self.game.found[at],
                self.game.found[at + 1],
                self.game.found[at + 3],
            )
            score = self.scorer.score(tableau, founded, self.game.found[at + 2], rest)
            score += number(key >> 16 & 3) + _SCORES // 2
            self.nodes[5 * node + 4] = (
                word(parent) << 25 | word(min(max(score, 0), _SCORES - 1)) << 50
            )
            self._enqueue(node, self._layer_of(tableau, founded, rest), self._priority(node))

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
        queue = layer * _SCORES + priority
        self.nodes[5 * node + 4] = self.nodes[5 * node + 4] & ~_LINK | self.queues[queue]
        self.queues[queue] = node
        self.highest[layer] = max(self.highest[layer], priority)
        self.least[layer] = min(self.least[layer], priority)

    def _key(self, tableau: int, bottoms: int, rest: int) -> int:
        """A hash that positions share if they are to count as one."""
        whole = mix(mix(tableau, bottoms ^ self.salt), rest & (bit(52) - 1))
        if not self.variants:
            return whole | 1
        outline = mix(tally(tableau) if self.merges_twins else tableau, bottoms ^ self.salt)
        fields = rest >> 26 & (0xFFFFF if self.merges_wastes else 0x3FFFFFF)
        return mix(outline, fields | (whole >> 40) % word(self.variants) << 26) | 1

    def _layer_of(self, tableau: int, founded: int, rest: int) -> int:
        """A count of progress that no move lowers."""
        if not self.width:
            return 0
        talon = count(self.game.dealt & ~(tableau | founded))
        layer = count(founded) + 13 - number(rest >> 42 & 15) + 34 - talon
        return layer if self.game.redeals else layer + 34 - talon + number(rest >> 46 & 63)

    def _cell(self, rest: int) -> int:
        """Where the visits to positions with this reserve and these foundations are counted."""
        return number((mix(rest >> 26 & 0xFFFFF, 1) >> 32) * word(len(self.visits)) >> 32)

    def _family(self, tableau: int, rest: int) -> int:
        """Where the visits to positions that differ only in layout are counted."""
        return number((mix(tableau, rest >> 26 & 0x3FFFFFF) >> 32) * word(len(self.visits)) >> 32)

    def _priority(self, node: int) -> int:
        rest = self.nodes[5 * node + 3]
        priority = number(self.nodes[5 * node + 4] >> 50)
        visits = self.visits[self._cell(rest)] + 1
        while visits > 1:
            visits >>= 1
            priority -= self.novelty
        if self.repeat:
            priority -= self.repeat * number(self.visits[self._family(self.nodes[5 * node], rest)])
        return max(priority, 0)
