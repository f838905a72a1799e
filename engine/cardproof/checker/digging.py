"""The digging of docs/relaxations.md: can the waste and the reserve be played within four piles?"""

import cython

if not cython.compiled:
    from cardproof.checker.game import Game
    from cardproof.checker.intrinsics import has, only, size
    from cardproof.checker.position import card_at, suit_of


def _with_one(cards: int) -> int:
    """The pairs that have at least one of the cards."""
    return (cards | cards >> 26) % only(26)


def _with_two(cards: int) -> int:
    return cards & cards >> 26


def _runs(allowed: int, needed: int) -> int:
    """How many runs of allowed pairs hold a needed one. The whole cycle counts for none.

    Adding the needed pairs carries a bit out of each such run. The cycle is written out twice, and
    the carries are counted in the second copy, where every run has its whole length behind it.
    """
    allowed |= allowed << 26
    needed |= needed << 26
    return size((((allowed + needed) & ~allowed) >> 26) % only(26))


def _fits(allowed: int, needed: int, pair: int, count: int) -> bool:
    """Whether a filling of at most four piles has `n[pair] <= count < n[pair + 1]`."""
    may_one, may_two = _with_one(allowed), _with_two(allowed)
    must_one, must_two = _with_one(needed), _with_two(needed)
    may_two &= ~only(pair)
    must_one |= only((pair + 1) % 26)
    if count == 0:
        may_one &= ~only(pair)
    else:
        must_two |= only((pair + 1) % 26)
    if must_one & ~may_one or must_two & ~may_two:
        return False
    return _runs(may_one, must_one) + _runs(may_two, must_two) <= 4


def is_playable(card: int, allowed: int, needed: int, is_blocked: bool) -> bool:
    piles = _runs(_with_one(allowed), _with_one(needed))
    piles += _runs(_with_two(allowed), _with_two(needed))
    if piles != 4:
        return piles < 4
    if not is_blocked:
        return True
    return _fits(allowed, needed, card % 26, 0) or _fits(allowed, needed, card % 26, 1)


class Heap:
    """Cards that leave from the top. Of the bottom `n`, `sets[n]` is the set, `tops[n]` is the top,
    and `blocks[n]` is the set of cards that they block.
    """

    def __init__(self) -> None:
        if not cython.compiled:
            self.tops, self.sets, self.blocks = [0] * 35, [0] * 35, [0] * 35
        self.size = 0

    def add(self, card: int, blocks: int) -> None:
        self.size += 1
        self.tops[self.size] = card
        self.sets[self.size] = self.sets[self.size - 1] | only(card)
        self.blocks[self.size] = self.blocks[self.size - 1] | blocks


class Digging:
    """Judges the position that a game has entered. The game is one pass, with no free cards."""

    def __init__(self, game: "Game") -> None:
        if not cython.compiled:
            self.above, self.stocks = [0] * 52, [0] * 14
        for card in range(52):
            for height in range(card % 13 + 1, 13):
                self.above[card] |= only(card_at(suit_of(card), height))
        self.game = game
        self.waste, self.reserve, self.stock = Heap(), Heap(), Heap()

    def drops(self) -> bool:
        """Work down through each `a`, and within it each `r`, so that each is visited once.

        `stocks[r]` is the largest `s` for which steps lead to `(a, r, s)`, or -1 if there is none.
        """
        self._read_heaps()
        for r in range(self.reserve.size):
            self.stocks[r] = -1
        self.stocks[self.reserve.size] = self.stock.size
        a = self.waste.size
        self._play_reserve(a)
        while a > 0:
            if not self._play_waste(a):
                return True
            a -= 1
            self._play_reserve(a)
        return self.stocks[0] < 0

    def _read_heaps(self) -> None:
        game, played = self.game, self.game.here.played()
        self.waste.size = self.reserve.size = self.stock.size = 0
        for place in range(game.reserve_size - 1, -1, -1):
            if not has(played, game.reserve[place]):
                self.reserve.add(game.reserve[place], self.above[game.reserve[place]])
        for place in range(game.talon_size):
            if not has(played, game.talon[place]) and self.waste.size < game.here.waste:
                self.waste.add(game.talon[place], self.above[game.talon[place]])
        for place in range(game.talon_size - 1, -1, -1):
            if not has(played | self.waste.sets[self.waste.size], game.talon[place]):
                self.stock.add(game.talon[place], self.above[game.talon[place]])

    def _play_waste(self, a: int) -> bool:
        """Take every step from `a` to `a - 1`, and say whether there is one."""
        steps = 0
        for r in range(self.reserve.size + 1):
            t = self.stocks[r]
            while t >= 0 and not self._is_playable(self.waste.tops[a], a, r, t, 0):
                t -= 1
            self.stocks[r] = t
            steps += t >= 0
        return steps > 0

    def _play_reserve(self, a: int) -> None:
        for r in range(self.reserve.size, 0, -1):
            s = self.stocks[r]
            if s > self.stocks[r - 1] and self._is_playable(self.reserve.tops[r], a, r, 0, s):
                self.stocks[r - 1] = s

    def _is_playable(self, card: int, a: int, r: int, t: int, unsure: int) -> bool:
        """With the cards of `(a, r, t)` hidden, and that many of the stock's last cards unsure."""
        hidden = self.waste.sets[a] | self.reserve.sets[r] | self.stock.sets[t]
        blocked = self.waste.blocks[a] | self.reserve.blocks[r] | self.stock.blocks[t]
        allowed = (only(52) - 1) & ~hidden & ~self.game.here.founded
        needed = blocked & ~hidden & ~self.stock.sets[unsure]
        return is_playable(card, allowed, needed, has(blocked, card))
