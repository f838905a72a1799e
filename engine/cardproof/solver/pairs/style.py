"""The settings of a hunt."""

from typing import NamedTuple


class Weights(NamedTuple):
    """What a position scores for each of these."""

    founded: int = 0
    reserve: int = 0
    spaces: int = 0
    talon: int = 0
    piles_needed: int = 0
    wraps: int = 0
    """Cards built on a base card."""
    waste: int = 0
    lowest_foundation: int = 0
    waste_over_lower: int = 0
    """Waste cards that lie over a lower card of their suit."""
    waste_lowness: int = 0
    """The ranks between each waste card and the end of its foundation."""


class Style(NamedTuple):
    weights: Weights
    is_beam: bool = False
    novelty: int = 0
    """The penalty each time that the effort spent on one reserve and foundations doubles."""
    repeat: int = 0
    """The penalty for each layout of the same cards that has been expanded."""
    variants: int = 0
    """How many layouts of the same cards and bottoms are kept; 0 keeps them all."""
    merges_twins: bool = False
    """Twins count as the same card among those variants."""
    merges_wastes: bool = False
    """So do different waste sizes."""
    lookahead: int | None = None
    """Drop positions that are lost in the levels that deal up to this many cards."""


class Taste(NamedTuple):
    """What a position scores for each of these, in the search for a short line."""

    founded: int = 0
    reserve: int = 0
    blockers: int = 0
    """Reserve cards that lie over a lower card of their suit."""
    spaces: int = 0
    talon: int = 0
    piles_needed: int = 0
    wraps: int = 0
    """Cards built on a base card."""
    wrapped: int = 0
    """Those, and the cards above them."""
    burial: int = 0
    """Tableau cards above one that its foundation takes now."""
    late_founded: int = 0
    """Foundation cards again, once the reserve is empty."""
    lowest_foundation: int = 0
    bottom_gaps: int = 0
    """The cards that must go up before each pile's bottom card can."""
    reserve_gap: int = 0
    """The same for the top of the reserve."""
    deals: int = 0
    strays: int = 0
    """Cards taken from the talon or the reserve sooner than the known line takes them."""
    detours: int = 0
    """Tableau cards that the known line never puts there."""
    crowding: int = 0
    """Each doubling of the positions kept with the same foundations and reserve."""
    variants: int = 0
    """Each doubling of those kept with the same cards in the tableau too, twins counting as one."""
