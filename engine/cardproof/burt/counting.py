"""What counting cards is worth: exactly for a pack, and by sampling for whole games."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import prod, sqrt
from typing import Final, NamedTuple

from cardproof.burt.betting import edge_of, new_weigher
from cardproof.burt.kernel import census as kernel
from cardproof.burt.kernel.census import Census
from cardproof.burt.kernel.games import Games
from cardproof.burt.kernel.tally import Tally
from cardproof.burt.kernel.weigher import Weigher
from cardproof.burt.odds import VALUES, Situation, Stock, stock_to_deal
from cardproof.burt.strategies import best_strategy
from cardproof.burt.transition import RESHUFFLE_AFTER, TABLE_LIMIT
from cardproof.cards import PACK
from cardproof.errors import warn_if_uncompiled

FULL_PACK: Final = stock_to_deal(None)
FEWEST_CARDS: Final = len(PACK) - RESHUFFLE_AFTER
"""No hand starts with fewer."""

_DIVISORS: Final = range(1, 11)
_FEWEST_GAMES: Final = 2  # for a standard error
_BATCH: Final = 2000  # rows or packs between reports of progress
_PACKS_AS_LONG_AS_A_ROW: Final = 6

Progress = Callable[[float], None]


class Betting(NamedTuple):
    """Bets `high` with an edge, or when the count says so, and otherwise `low`."""

    high: int
    low: int = 1
    by_count: bool = False

    def __str__(self) -> str:
        if self.high == self.low:
            return f"flat ${self.high:,}"
        return f"${self.high:,} {'by the count' if self.by_count else 'with an edge'}"


BETTINGS: Final = (
    Betting(TABLE_LIMIT, TABLE_LIMIT),
    Betting(1000, 1000),
    *(Betting(high) for high in (TABLE_LIMIT, 5000, 2000, 1000, 500)),
    Betting(TABLE_LIMIT, by_count=True),
)


class Depth(NamedTuple):
    """Sums for one pack, over the hands that start with this many cards left."""

    cards: int
    hands: float
    favourable: float
    """The hands on which the player has an edge."""
    gain: float
    """The sum of those edges."""
    net: float
    """The sum of all the edges."""


class Count(NamedTuple):
    """Add each dealt card's tag. Bet high while the count, times `divisor`, is the cards left or
    more."""

    tags: tuple[int, ...]
    divisor: int
    hands: float
    """Those of one pack on which it bets high."""
    gain: float


class Campaign(NamedTuple):
    """Sampled games of one way of betting."""

    betting: Betting
    games: int
    chance: float
    error: float
    hands: float
    """The mean length of a game, won or lost."""
    hands_error: float


@dataclass(frozen=True, slots=True)
class Study:
    by_table: bool
    """The player draws by the full pack's table, instead of making the best choice for the hand."""
    compositions: int
    first_edge: Fraction
    removal: tuple[Fraction, ...]
    """What taking out one card of each value adds to the edge of a full pack."""
    depths: tuple[Depth, ...]
    count: Count
    seed: int
    campaigns: tuple[Campaign, ...]

    @property
    def hands_per_pack(self) -> float:
        return sum(depth.hands for depth in self.depths)

    @property
    def favourable(self) -> float:
        return sum(depth.favourable for depth in self.depths) / self.hands_per_pack

    @property
    def gain_per_pack(self) -> float:
        return sum(depth.gain for depth in self.depths)

    @property
    def flat_edge(self) -> float:
        return sum(depth.net for depth in self.depths) / self.hands_per_pack


def study(*, packs: int, seed: int, by_table: bool, progress: Progress) -> Study:
    """The games run for at least `packs` packs. Nothing else depends on that or on the seed."""
    warn_if_uncompiled(kernel, "the counter's")
    weigher = _table_player() if by_table else new_weigher()
    first_edge = edge_of(FULL_PACK, weigher)
    removal = tuple(
        edge_of([count - (value == gone) for value, count in enumerate(FULL_PACK)], weigher)
        - first_edge
        for gone in VALUES
    )
    # The 16 tens balance the four values whose removal helps most, so a whole pack counts 0.
    helpful = sorted(VALUES[1:], key=removal.__getitem__)[-4:]
    tags = (-1, *(int(value in helpful) for value in VALUES[1:]))

    work = _PACKS_AS_LONG_AS_A_ROW * prod(count + 1 for count in FULL_PACK[1:])
    part = work / (work + packs)
    tally = take_census(weigher, FULL_PACK, tags, lambda share: progress(part * share))
    count = max((count_of(tally, tags, divisor) for divisor in _DIVISORS), key=lambda c: c.gain)
    games = Games(weigher, FULL_PACK, FEWEST_CARDS, tally.has_edge, seed)
    games.seat(BETTINGS, tags, count.divisor)
    campaigns = _play(games, packs, lambda share: progress(part + (1 - part) * share))
    compositions = prod(count + 1 for count in FULL_PACK)
    return Study(
        by_table, compositions, first_edge, removal, depths_of(tally), count, seed, campaigns
    )


def take_census(weigher: Weigher, pack: Stock, tags: Sequence[int], progress: Progress) -> Tally:
    census = Census(weigher, pack, FEWEST_CARDS)
    for stop in range(census.rows, 0, -_BATCH):
        progress(1 - stop / census.rows)
        census.visit(max(stop - _BATCH, 0), stop)
    return Tally(census, pack, tags)


def depths_of(tally: Tally) -> tuple[Depth, ...]:
    """From the full pack down. No hand takes fewer than four cards, so some depths never come."""
    depths = []
    for cards in reversed(range(len(tally.gain))):
        cells = slice(cards * tally.counts, (cards + 1) * tally.counts)
        hands, net = sum(tally.hands[cells]), sum(tally.net[cells])
        depths.append(Depth(cards, hands, tally.favourable[cards], tally.gain[cards], net))
    return tuple(depth for depth in depths if depth.hands)


def count_of(tally: Tally, tags: tuple[int, ...], divisor: int) -> Count:
    cells = [
        cards * tally.counts + place
        for cards in range(len(tally.gain))
        for place in range(tally.counts)
        if (tally.lowest + place) * divisor >= cards
    ]
    hands, gain = (sum(sums[cell] for cell in cells) for sums in (tally.hands, tally.net))
    return Count(tags, divisor, hands, gain)


def _table_player() -> Weigher:
    weigher, table = new_weigher(), best_strategy()
    for total in VALUES:
        for upcard in VALUES:
            weigher.follow(total, upcard, table(Situation(0, total, upcard)))
    return weigher


def _play(games: Games, packs: int, progress: Progress) -> tuple[Campaign, ...]:
    """Every game that begins is played out: to drop the last ones would favour short games."""
    for played in range(0, packs, _BATCH):
        progress(played / packs)
        games.play(min(_BATCH, packs - played), True)
    while min(games.games) < _FEWEST_GAMES:
        games.play(1, True)
    while games.play(_BATCH, False):
        progress(1)
    sums = BETTINGS, games.games, games.wins, games.hands, games.squares
    return tuple(map(_campaign, *sums))


def _campaign(betting: Betting, games: int, wins: int, hands: float, squares: float) -> Campaign:
    # With one more win and one more loss, a run of nothing but wins still has an error.
    hedged = (wins + 1) / (games + 2)
    error = sqrt(hedged * (1 - hedged) / (games + 2))
    mean = hands / games
    variance = max(squares - hands * mean, 0) / (games - 1)
    return Campaign(betting, games, wins / games, error, mean, sqrt(variance / games))
