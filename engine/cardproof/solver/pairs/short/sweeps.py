"""The beams that shorten a line, in their order. These numbers affect a line, never a claim."""

from collections.abc import Iterator
from itertools import product
from typing import Final, NamedTuple

from cardproof.canfield.transition import PACK_SIZE
from cardproof.solver.pairs.style import Taste

MOST_STATES: Final = 50_000_000

_RESERVE_AT_THE_END: Final = 2
_LONG_ENDING: Final = 60


class Sweep(NamedTuple):
    taste: Taste
    width: int
    from_moves: int = 0
    """It is skipped for a line with fewer moves to the tableau than this."""
    lookahead: int | None = None
    """As in a hunt's style."""
    stride: int = 0
    """If not 0, the beam starts again after each run of this many of the line's card moves."""
    most_rises: int = PACK_SIZE
    """It is skipped for a line that puts up more cards than this."""


_DIRECT = Taste(
    founded=160,
    reserve=-83,
    blockers=-170,
    spaces=69,
    piles_needed=12,
    wraps=-108,
    wrapped=-43,
    late_founded=21,
    lowest_foundation=79,
    bottom_gaps=4,
    reserve_gap=-8,
    deals=-2,
    crowding=-90,
    variants=-65,
)
# For deals where sending cards up early leaves nothing to build the reserve on.
_CAUTIOUS = Taste(
    founded=89,
    reserve=-233,
    blockers=54,
    talon=19,
    piles_needed=-198,
    wrapped=-43,
    lowest_foundation=-45,
    reserve_gap=-6,
    deals=-1,
    crowding=-95,
    variants=-43,
)
# These keep near the known line, and so seldom run into a dead end.
_FOLLOWING = Taste(
    founded=31,
    reserve=-9,
    blockers=-116,
    spaces=123,
    talon=-31,
    piles_needed=-173,
    wraps=36,
    wrapped=-14,
    burial=-27,
    late_founded=86,
    lowest_foundation=88,
    bottom_gaps=-8,
    reserve_gap=14,
    deals=-1,
    strays=-198,
    detours=-64,
    crowding=-83,
    variants=-9,
)
_WANDERING = _FOLLOWING._replace(wrapped=-40, strays=-40, detours=0)
_FEW_DEALS = _DIRECT._replace(
    founded=104, talon=-39, deals=-14, strays=-40, detours=-150, crowding=-58
)

# For an ending in which base cards must be dug out from under long runs.
_DIGGING = Taste(
    founded=135,
    reserve=-80,
    spaces=85,
    talon=15,
    piles_needed=-115,
    wraps=-60,
    wrapped=25,
    burial=-42,
    bottom_gaps=-9,
    deals=-2,
    crowding=-40,
    variants=-15,
)

_NEAR, _FAR = 6, 14
LEVELS: Final = (0, _NEAR, _FAR)
"""The cards dealt in the twin games that the sweeps look ahead into."""


def _varied(width: int, from_moves: int) -> Iterator[Sweep]:
    """On a hard deal, many tastes do better than one wide beam. The boldest come first."""
    bases = _CAUTIOUS, _WANDERING._replace(wraps=-60)
    for strays, wrapped, base in product((0, -60, -200), (-40, -110), bases):
        taste = base._replace(strays=strays, wrapped=wrapped)
        yield Sweep(taste, width, from_moves, lookahead=_NEAR if strays else _FAR)


_FOR_WINS = (
    Sweep(_DIRECT, 700),
    Sweep(_FOLLOWING, 200, from_moves=25),
    Sweep(_CAUTIOUS, 300, from_moves=25, lookahead=_NEAR),
    Sweep(_DIRECT._replace(founded=110, strays=-30), 300, from_moves=17),
    Sweep(_DIRECT, 1000, from_moves=21, lookahead=_NEAR),
    Sweep(_CAUTIOUS, 1000, from_moves=28, lookahead=_FAR),
    Sweep(_WANDERING, 600, from_moves=28, lookahead=_NEAR),
    *_varied(400, from_moves=45),
    Sweep(_WANDERING, 400, from_moves=45, stride=15),
    Sweep(_CAUTIOUS, 3000, from_moves=60, lookahead=_FAR),
    *_varied(1500, from_moves=90),
    Sweep(_WANDERING, 1500, from_moves=90, stride=15),
    *_varied(4000, from_moves=105),
    Sweep(_WANDERING, 4000, from_moves=105, stride=20),
    Sweep(_DIRECT, 200, from_moves=28, stride=12),
    Sweep(_FEW_DEALS, 200),
    Sweep(_DIRECT, 700, most_rises=26),  # against the best line, an endgame may now fit whole
)
_OTHER_DIGS = (
    _CAUTIOUS,
    _DIGGING._replace(wrapped=-45, burial=0),
    _FOLLOWING,
    _DIGGING._replace(talon=-70),
    _DIGGING._replace(lowest_foundation=170, bottom_gaps=15),
    _DIGGING._replace(crowding=-100, variants=-60),
    _DIGGING._replace(talon=90),
    _WANDERING,
    _FOLLOWING,
)
_FOR_LONG_ENDINGS = (
    Sweep(_DIGGING, 300),
    Sweep(_FOLLOWING, 200),
    *(Sweep(taste, 200, from_moves=70) for taste in _OTHER_DIGS),
    Sweep(_DIGGING, 100, stride=30),
    *_FOR_WINS,
)
_FOR_PAYOUTS = (
    Sweep(_DIRECT, 300),
    Sweep(_FOLLOWING, 300, from_moves=8),
    Sweep(_DIRECT._replace(reserve=0, blockers=0, strays=-60), 1500),
    Sweep(_FEW_DEALS, 400),
)


def sweeps_for(*, wins: bool, reserve: int, spare_moves: int) -> tuple[Sweep, ...]:
    if not wins:
        return _FOR_PAYOUTS
    is_long_ending = reserve <= _RESERVE_AT_THE_END and spare_moves >= _LONG_ENDING
    return _FOR_LONG_ENDINGS if is_long_ending else _FOR_WINS
