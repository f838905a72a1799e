"""The positions of one search: how each was reached, which are known, and which wait their turn."""

from array import array

import cython

if not cython.compiled:
    from cardproof.player.kernel.board import ANY_SUIT, MOST_MOVES, WORDS, Board
    from cardproof.solver.search.intrinsics import bit, count, number, word

    # tree.pxd has the same constants.
    NODE_BITS = 24
    MOST_DEPTH = 2**16 - 1
    STAMPS = 2**16


def _table_size(nodes: int) -> int:
    size = number(1)
    while size < 2 * nodes:
        size *= 2
    return size


class Tree:
    """A node is a position's words, and one more for its parent, its move and its depth."""

    def __init__(self, board: Board, capacity: int) -> None:
        """`capacity` is the largest limit of a search. The last node's moves can go past it."""
        nodes = capacity + 2 * MOST_MOVES
        self.board, self.capacity, self.stamp = board, capacity, 0
        self.words = array("Q", [0]) * (nodes * (WORDS + 1))
        self.recoloured = array("Q", [0]) * nodes  # apart, so that a node fills one cache line
        self.queue = array("Q", [0]) * nodes
        self.seen = array("Q", [0]) * _table_size(nodes)
        self.clear(0)

    def clear(self, limit: int) -> None:
        """Start a search. An entry of `seen` counts only if it has this search's stamp."""
        self.limit = min(limit, self.capacity)
        self.size, self.waiting, self.richest, self.most_up = 0, 0, 0, 0
        self.mask = word(_table_size(self.limit + 2 * MOST_MOVES) - 1)
        self.stamp += 1
        if self.stamp == STAMPS:
            self.stamp = 1
            for index in range(_table_size(self.capacity + 2 * MOST_MOVES)):
                self.seen[index] = 0

    def can_grow(self) -> bool:
        return self.waiting > 0 and self.size < self.limit

    def add_root(self) -> None:
        """Roots come first. The board's position is taken after its safe moves."""
        self.board.settle()
        self._is_new()
        self._store(0)

    def add_if_new(self, parent: int, move: int) -> bool:
        if not self._is_new():
            return False
        self.add(parent, move)
        return True

    def add(self, parent: int, move: int) -> int:
        depth = min(self.depth(parent) + 1, MOST_DEPTH)
        self._store(word(parent) | word(move) << NODE_BITS | word(depth) << 2 * NODE_BITS)
        return self.size - 1

    def _store(self, link: int) -> None:
        self.board.pack()
        start = self.size * (WORDS + 1)
        for index in range(WORDS):
            self.words[start + index] = self.board.words[index]
        self.words[start + WORDS] = link
        if self.board.build == ANY_SUIT:
            self.recoloured[self.size] = self.board.recoloured
        if count(self.board.founded) > self.most_up:
            self.richest, self.most_up = self.size, count(self.board.founded)
        self.size += 1

    def _is_new(self) -> bool:
        key = self.board.key()
        entry, index = key >> 16 << 16 | self.stamp, key >> 40 & self.mask
        while self.seen[index] & (STAMPS - 1) == self.stamp:
            if self.seen[index] == entry:
                return False
            index = (index + 1) & self.mask
        self.seen[index] = entry
        return True

    def load(self, node: int) -> None:
        for index in range(WORDS):
            self.board.words[index] = self.word_of(node, index)
        if self.board.build == ANY_SUIT:
            self.board.recoloured = self.recoloured[node]
        self.board.unpack()

    def word_of(self, node: int, index: int) -> int:
        return self.words[node * (WORDS + 1) + index]

    def parent(self, node: int) -> int:
        return number(self.word_of(node, WORDS) & (bit(NODE_BITS) - 1))

    def move(self, node: int) -> int:
        return number(self.word_of(node, WORDS) >> NODE_BITS & (bit(NODE_BITS) - 1))

    def depth(self, node: int) -> int:
        return number(self.word_of(node, WORDS) >> 2 * NODE_BITS)

    def push(self, node: int, priority: int) -> None:
        entry, index = word(priority) << NODE_BITS | word(node), self.waiting
        self.waiting += 1
        while index and self.queue[(index - 1) >> 1] < entry:
            self.queue[index] = self.queue[(index - 1) >> 1]
            index = (index - 1) >> 1
        self.queue[index] = entry

    def pop(self) -> int:
        """Load the waiting node of the highest priority, and return it."""
        node = number(self.queue[0] & (bit(NODE_BITS) - 1))
        self.waiting -= 1
        entry, index, child = self.queue[self.waiting], number(0), number(1)
        while child < self.waiting:
            child += number(child + 1 < self.waiting and self.queue[child + 1] > self.queue[child])
            if self.queue[child] < entry:
                break
            self.queue[index] = self.queue[child]
            index, child = child, 2 * child + 1
        self.queue[index] = entry
        self.load(node)
        return node
