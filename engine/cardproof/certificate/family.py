"""Losses in the family's games: the rules that need them, and their kinds of record."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from enum import IntEnum
from functools import cache
from typing import Final

from cardproof.canfield.rules import Rules, counts_passes, is_original
from cardproof.canfield.transition import RESERVE_SIZE, STOCK_SIZE, stock_size

FAMILY_THEOREM: Final = "family.no_play_beats_an_accepted_certificate"


class Kind(IntEnum):
    """The game that a record belongs to. docs/family.md defines them."""

    EXACT = 0
    COUNTED = 1
    BURIED = 2


ALWAYS_NAMED: Final = ("pile-symmetry", "stock-closure", "reach")
NAMED_FOR: Final[Mapping[Kind, str]] = {Kind.COUNTED: "counting", Kind.BURIED: "rank-digging"}
VERSIONS: Final[Mapping[str, int]] = dict.fromkeys([*ALWAYS_NAMED, *NAMED_FOR.values()], 1)

# The rules that the games, the checker and the theorem were written for. Other fields need their
# default, so a new rule or value is refused until all three have it.
SCOPE: Final[Mapping[str, tuple[object, ...]]] = {
    "draw": (1, 3),
    "passes": (*range(1, 10), None),
    "groups": ("any", "top-or-pile", "pile"),
    "autofill": (False, True),
    "tableau_to_space": (False, True),
    "build_on_base": (False, True),
    "build": ("alternate", "suit", "any"),
    "piles": (3, 4),
    "reserve_size": tuple(range(10, 16)),
    "fixed_base": (None, *range(1, 14)),
    "open_reserve": (False, True),
}


def reductions_for(kinds: Iterable[Kind]) -> tuple[str, ...]:
    return *ALWAYS_NAMED, *(NAMED_FOR[kind] for kind in sorted(kinds) if kind in NAMED_FOR)


@cache
def needs_family(rules: Rules) -> bool:
    """Whether the moves are not those of an original rule set."""
    return not is_original(replace(rules, open_reserve=False))


@cache
def loosened(rules: Rules) -> Rules:
    """Original rules that allow every play of these, if the loss theorem has such; else these."""
    if rules.reserve_size > RESERVE_SIZE or stock_size(rules) > STOCK_SIZE:
        return rules
    passes = None if counts_passes(rules) and rules.passes in SCOPE["passes"] else rules.passes
    loose = replace(
        rules, passes=passes, reserve_size=RESERVE_SIZE, fixed_base=None, open_reserve=False
    )
    return loose if is_original(loose) else rules
