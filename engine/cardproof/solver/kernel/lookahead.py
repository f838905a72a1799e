"""Tells a hunt which positions are lost even in a relaxed game.

Its memory is hashed and forgetful, so it may be wrong. That can cost a hunt a win, but no verdict.
"""

import cython

if not cython.compiled:
    from cardproof.solver.kernel.games import (
        KernelGame,
        both_twins,
        pairs_of,
        parents,
        renamed,
        tally,
    )
    from cardproof.solver.kernel.intrinsics import count, mix, number, prefetch, word
    from cardproof.solver.kernel.packing import (
        BOTTOMS,
        DETAILS,
        FOUNDED,
        LOOKAHEAD_DEPTH,
        MOST_RESULTS,
        POSITION_WORDS,
        TABLEAU,
        all_heights,
        all_sizes,
        details_of,
        is_marked,
        marked,
        reserve_size,
        unmarked,
        waste_size,
    )

_OPEN = 1
_HOPELESS = 2
_PATIENCE = 5000  # states for one question, after which the position counts as open


class Lookahead:
    """`game` is a twin game, in which no position can repeat."""

    def __init__(self, game: "KernelGame", memory: memoryview, coarser: "Lookahead | None") -> None:
        if not cython.compiled:
            self.stack = [[0] * POSITION_WORDS for _ in range(LOOKAHEAD_DEPTH)]
        self.game, self.memory, self.coarser = game, memory, coarser
        self.states = self.depth = 0

    def is_hopeless(self, tableau: int, founded: int, bottoms: int, details: int) -> bool:
        waste = min(waste_size(details), count(self.game.dealt & ~(tableau | founded)))
        details = details_of(0, all_heights(details), reserve_size(details), waste)
        self.game.result_count = self.depth = 0
        self.game.add_result(self._stripped(tableau, founded, bottoms), founded, bottoms, details)
        is_open = self._push_successors(1)
        stop = self.states + _PATIENCE
        while self.depth and not is_open:
            row = self.depth - 1
            tableau, founded = self.stack[row][TABLEAU], self.stack[row][FOUNDED]
            bottoms, details = self.stack[row][BOTTOMS], self.stack[row][DETAILS]
            if is_marked(tableau):
                self._remember(row, _HOPELESS)
                self.depth = row
                continue
            key = self._key(tableau, bottoms, details)
            if self.memory[self._slot(key)] == key | _HOPELESS:
                self.depth = row
                continue
            if self.states >= stop or self.depth + MOST_RESULTS > LOOKAHEAD_DEPTH:
                return False
            self.stack[row][TABLEAU] = marked(tableau)
            self.states += 1
            if self.game.worth(tableau, founded, details) >= self.game.goal:
                break
            if self.coarser is not None:
                before = self.coarser.states
                is_lost = self.coarser.is_hopeless(tableau, founded, bottoms, details)
                self.states += self.coarser.states - before
                if is_lost:
                    continue
            is_open = self._push_successors(self.game.expand(tableau, founded, bottoms, details))
        for row in range(self.depth):
            if is_marked(self.stack[row][TABLEAU]):
                self._remember(row, _OPEN)
        return not (is_open or self.depth)

    def _stripped(self, tableau: int, founded: int, bottoms: int) -> int:
        """Take uncovered free cards back into the hand, so that more questions are the same."""
        while True:
            room = pairs_of(tally(tableau) & ~parents(tally(tableau & ~bottoms)))
            idle = tableau & self.game.free & ~bottoms & both_twins(room)
            if not idle:
                break
            tableau ^= idle & ~(idle >> 26)
        unnamed = self.game.free & ~(founded | bottoms)
        return renamed(tableau, (unnamed & tableau) >> 26 & unnamed & ~tableau)

    def _push_successors(self, results: int) -> bool:
        """Push those that are not known to be hopeless. Returns whether one is known to be open."""
        for index in range(results):
            prefetch(self.memory, self._slot(self._key_of_result(index)))
        for index in range(results):
            key = self._key_of_result(index)
            known = self.memory[self._slot(key)]
            if known == key | _OPEN:
                return True
            if known != key | _HOPELESS:
                for part in range(number(POSITION_WORDS)):
                    self.stack[self.depth][part] = self.game.results[index][part]
                self.depth += 1
        return False

    def _key_of_result(self, index: int) -> int:
        result = self.game.results[index]
        return self._key(result[TABLEAU], result[BOTTOMS], result[DETAILS])

    def _key(self, tableau: int, bottoms: int, details: int) -> int:
        """A hash with room for an answer."""
        return mix(mix(unmarked(tableau), bottoms), all_sizes(details)) & ~(_OPEN | _HOPELESS)

    def _slot(self, key: int) -> int:
        return number((key >> 32) * word(len(self.memory)) >> 32)

    def _remember(self, row: int, answer: int) -> None:
        position = self.stack[row]
        key = self._key(position[TABLEAU], position[BOTTOMS], position[DETAILS])
        self.memory[self._slot(key)] = key | answer
