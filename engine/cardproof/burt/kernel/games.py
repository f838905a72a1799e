"""Whole games, sampled. The bet changes no card, so all the bettors share one run of packs."""

from array import array
from collections.abc import Sequence
from math import prod

import cython

from cardproof.burt.transition import OPENING_BANK

if not cython.compiled:
    from cardproof.burt.kernel.packing import LANES, VALUES
    from cardproof.burt.kernel.weigher import Weigher

_WORD = 2**64 - 1
_STEP, _FIRST_FACTOR, _SECOND_FACTOR = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB


class Games:
    """A bettor whose game ends sits out the rest of that pack, and then starts another."""

    def __init__(
        self,
        weigher: "Weigher",
        pack: Sequence[int],
        fewest: int,
        has_edge: Sequence[int],
        seed: int,
    ) -> None:
        """`has_edge` is by place in the census."""
        self.weigher, self.fewest = weigher.copy(), fewest
        self.has_edge, self.state = has_edge, seed
        self.full = array("q", pack)
        self.cards = array("q", [value for value in range(VALUES) for _ in range(pack[value])])
        strides = [LANES * prod(count + 1 for count in pack[1:value]) for value in range(1, VALUES)]
        self.stride = array("q", [1, *strides])
        self.size = self.place = self.count = self.bettors = 0

    def seat(
        self, bets: Sequence[tuple[int, int, bool]], tags: Sequence[int], divisor: int
    ) -> None:
        """Each bettor has a high bet and a low one, and goes by the edge or else by the count."""
        self.high, self.low, self.by_count = (array("q", each) for each in zip(*bets, strict=True))
        self.tags, self.divisor = array("q", tags), divisor
        self.opening, self.bettors = OPENING_BANK, len(bets)
        self.bank = array("q", [OPENING_BANK]) * len(bets)
        self.length, self.games, self.wins = (array("q", [0]) * len(bets) for _ in range(3))
        self.hands, self.squares = (array("d", [0]) * len(bets) for _ in range(2))

    def play(self, packs: int, starts_games: bool) -> int:
        """Gives the number of games still in play."""
        playing = 0
        for _ in range(packs):
            self._play_pack()
            playing = 0
            for bettor in range(self.bettors):
                if starts_games and not self._is_playing(bettor):
                    self.bank[bettor] = self.opening
                playing += self._is_playing(bettor)
            if not playing:
                break
        return playing

    def _is_playing(self, bettor: int) -> bool:
        return 0 < self.bank[bettor] < 2 * self.opening

    def _play_pack(self) -> None:
        self.size = self.place = self.count = 0
        for value in range(VALUES):
            self.weigher.left[value] = self.full[value]
            self.size += self.full[value]
            self.place += self.full[value] * self.stride[value]
        while self.size >= self.fewest:
            has_edge = self.has_edge[self.place]
            counts_high = self.count * self.divisor >= self.size
            result = self._play_hand()
            for bettor in range(self.bettors):
                if self._is_playing(bettor):
                    is_high = counts_high if self.by_count[bettor] else has_edge
                    self._settle(bettor, self.high[bettor] if is_high else self.low[bettor], result)

    def _play_hand(self) -> int:
        player = self._deal()
        player = (player + self._deal()) % VALUES
        upcard = self._deal()
        draws = self.weigher.draws(player * VALUES + upcard)
        computer = (upcard + self._deal()) % VALUES  # nobody has seen it, so it can come late
        if draws:
            player = (player + self._deal()) % VALUES
        if computer < player:
            computer = (computer + self._deal()) % VALUES
        return (player > computer) - (player < computer)

    def _settle(self, bettor: int, bet: int, result: int) -> None:
        bank = self.bank[bettor]
        self.bank[bettor] += result * min(bet, bank, 2 * self.opening - bank)
        self.length[bettor] += 1
        if not self._is_playing(bettor):
            self.games[bettor] += 1
            self.wins[bettor] += self.bank[bettor] > 0
            self.hands[bettor] += self.length[bettor]
            self.squares[bettor] += self.length[bettor] * self.length[bettor]
            self.length[bettor] = 0

    def _deal(self) -> int:
        at = (self._random() >> 8) * self.size >> 56
        self.size -= 1
        value = self.cards[at]
        self.cards[at], self.cards[self.size] = self.cards[self.size], value
        self.weigher.left[value] = self.weigher.left[value] - 1  # `-=` would need the GIL
        self.place -= self.stride[value]
        self.count += self.tags[value]
        return value

    def _random(self) -> int:
        """SplitMix64, which gives the same cards on every machine."""
        self.state = (self.state + _STEP) & _WORD
        bits = (self.state ^ self.state >> 30) * _FIRST_FACTOR & _WORD
        bits = (bits ^ bits >> 27) * _SECOND_FACTOR & _WORD
        return bits ^ bits >> 31
