"""Tells a hunt which positions are lost even in a relaxed game.

Its memory is hashed and forgetful, so it may be wrong. That can cost a hunt a win, but no verdict.
"""

import cython

if not cython.compiled:
    from cardproof.solver.kernel.games import Game, both_twins, pairs_of, parents, renamed, tally
    from cardproof.solver.kernel.intrinsics import bit, count, mix, number, prefetch, word

_OPEN = 1
_HOPELESS = 2
_STACK_WORDS = 16384
_PATIENCE = 5000  # states for one question, after which the position counts as open


class Lookahead:
    """`game` is a twin game, in which no position can repeat."""

    def __init__(self, game: "Game", memory: memoryview, coarser: "Lookahead | None") -> None:
        if not cython.compiled:
            self.stack = [0] * _STACK_WORDS
        self.game, self.memory, self.coarser = game, memory, coarser
        self.states = self.depth = 0

    def is_hopeless(self, tableau: int, founded: int, bottoms: int, rest: int) -> bool:
        waste = min(rest >> 46 & 63, word(count(self.game.dealt & ~(tableau | founded))))
        tableau = self._stripped(tableau, founded, bottoms)
        self.game.size = self.depth = 0
        self.game._emit(tableau, founded, bottoms, (rest >> 26 & 0xFFFFF) << 26 | waste << 46)
        is_open = self._push_successors(4)
        stop = self.states + _PATIENCE
        while self.depth and not is_open:
            at = self.depth - 4
            tableau, founded, rest = self.stack[at], self.stack[at + 1], self.stack[at + 3]
            if tableau >> 63:
                self._remember(at, _HOPELESS)
                self.depth = at
                continue
            key = self._key(tableau, self.stack[at + 2], rest)
            if self.memory[self._slot(key)] == key | _HOPELESS:
                self.depth = at
                continue
            if self.states >= stop or self.depth + 2560 > _STACK_WORDS:
                return False
            self.stack[at] = tableau | bit(63)
            self.states += 1
            if self.game.worth(tableau, founded, rest) >= self.game.goal:
                break
            if self.coarser is not None:
                before = self.coarser.states
                is_lost = self.coarser.is_hopeless(tableau, founded, self.stack[at + 2], rest)
                self.states += self.coarser.states - before
                if is_lost:
                    continue
            is_open = self._push_successors(
                self.game.expand(tableau, founded, self.stack[at + 2], rest)
            )
        for at in range(0, self.depth, 4):
            if self.stack[at] >> 63:
                self._remember(at, _OPEN)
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

    def _push_successors(self, size: int) -> bool:
        """Push those that are not known to be hopeless. Returns whether one is known to be open."""
        for at in range(0, size, 4):
            key = self._key(self.game.found[at], self.game.found[at + 2], self.game.found[at + 3])
            prefetch(self.memory, self._slot(key))
        for at in range(0, size, 4):
            key = self._key(self.game.found[at], self.game.found[at + 2], self.game.found[at + 3])
            known = self.memory[self._slot(key)]
            if known == key | _OPEN:
                return True
            if known != key | _HOPELESS:
                for index in range(4):
                    self.stack[self.depth + index] = self.game.found[at + index]
                self.depth += 4
        return False

    def _key(self, tableau: int, bottoms: int, rest: int) -> int:
        return mix(mix(tableau & ~bit(63), bottoms), rest >> 26 & 0x3FFFFFF) >> 2 << 2

    def _slot(self, key: int) -> int:
        return number((key >> 32) * word(len(self.memory)) >> 32)

    def _remember(self, at: int, answer: int) -> None:
        key = self._key(self.stack[at], self.stack[at + 2], self.stack[at + 3])
        self.memory[self._slot(key)] = key | answer
