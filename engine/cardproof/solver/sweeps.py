"""The beams that shorten a line, in their order. These numbers affect a line, never a claim."""

from typing import Final, NamedTuple

from cardproof.solver.kernel.style import Taste

MOST_STATES: Final = 30_000_000


class Sweep(NamedTuple):
    taste: Taste
    width: int
    from_moves: int = 0
    """It is skipped for a line with fewer moves to the tableau than this."""
    lookahead: tuple[int, ...] = ()
    """As in a hunt's style."""
    stride: int = 0
    """If not 0, the beam starts again after each run of this many of the line's card moves."""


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
    founded=60,
    reserve=-150,
    blockers=-40,
    spaces=40,
    piles_needed=-90,
    wrapped=-45,
    burial=-10,
    lowest_foundation=20,
    deals=-1,
    crowding=-100,
    variants=-40,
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

_NEAR = (0, 6)
_FAR = (0, 6, 14)

_FOR_WINS = (
    Sweep(_DIRECT, 200),
    Sweep(_FOLLOWING, 200, from_moves=25),
    Sweep(_CAUTIOUS, 400, from_moves=25, lookahead=_NEAR),
    Sweep(_DIRECT, 900),
    Sweep(_DIRECT, 1200, from_moves=18, lookahead=_NEAR),
    Sweep(_CAUTIOUS, 2000, from_moves=28, lookahead=_FAR),
    Sweep(_WANDERING, 1500, from_moves=35, lookahead=_NEAR),
    Sweep(_CAUTIOUS, 7000, from_moves=55, lookahead=_FAR),
    Sweep(_WANDERING, 4000, from_moves=70, lookahead=_NEAR),
    Sweep(_WANDERING, 500, from_moves=45, stride=15),
    Sweep(_CAUTIOUS, 20_000, from_moves=95, lookahead=_FAR),
    Sweep(_WANDERING, 10_000, from_moves=95, lookahead=_NEAR),
    Sweep(_WANDERING, 2000, from_moves=85, stride=20),
    Sweep(_DIRECT, 300, from_moves=20, stride=10),
    Sweep(_FEW_DEALS, 400),
)
_FOR_PAYOUTS = (
    Sweep(_DIRECT, 300),
    Sweep(_FOLLOWING, 300, from_moves=8),
    Sweep(_DIRECT._replace(reserve=0, blockers=0, strays=-60), 1500),
    Sweep(_FEW_DEALS, 400),
)


def sweeps_for(*, wins: bool) -> tuple[Sweep, ...]:
    return _FOR_WINS if wins else _FOR_PAYOUTS
