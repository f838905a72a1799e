"""Which network plays under which rules. The players take no rules that lack one."""

from collections.abc import Mapping
from functools import cache
from typing import Final

from cardproof.canfield.rules import Rules
from cardproof.canfield.scopes import THIRD_RELEASE, Scope, settings_outside
from cardproof.canfield.view import Sees
from cardproof.errors import InvalidInputError

_SEVERAL: Final = (2, 3)  # cards to a deal. The networks were trained on three
_ALTERNATE: Final[Scope] = {**THIRD_RELEASE, "build": ("alternate",)}

NETWORKS: Final[Mapping[str, Scope]] = {
    "draw3-autofill": {**_ALTERNATE, "draw": _SEVERAL, "passes": (None,), "autofill": (True,)},
    "draw3-redeals": {**_ALTERNATE, "draw": _SEVERAL, "passes": (None,), "autofill": (False,)},
    "draw3-one-pass": {**_ALTERNATE, "draw": _SEVERAL, "passes": (1,)},
    "draw1-redeals": {**_ALTERNATE, "draw": (1,), "passes": (None,)},
    "draw1-one-pass-autofill": {**_ALTERNATE, "draw": (1,), "passes": (1,), "autofill": (True,)},
    "draw1-one-pass": {**_ALTERNATE, "draw": (1,), "passes": (1,), "autofill": (False,)},
    "counted-passes": {**_ALTERNATE, "passes": tuple(range(2, 10))},
    "build-suit": {**THIRD_RELEASE, "build": ("suit",)},
    "build-any": {**THIRD_RELEASE, "build": ("any",)},
}

FOR_TOP_CARDS: Final = {"draw3-autofill": "top-autofill", "draw3-redeals": "top-redeals"}
"""These networks need the whole stock, so a player who sees only the top card has others."""

FAMILIES: Final = (*NETWORKS, *FOR_TOP_CARDS.values())


@cache
def family_of(rules: Rules, sees: Sees = "all") -> str:
    """The name of the network. A refusal names a rule that keeps out the nearest one."""
    misfits = {family: settings_outside(rules, scope) for family, scope in NETWORKS.items()}
    nearest = min(misfits, key=lambda family: len(misfits[family]))
    if misfits[nearest]:
        raise InvalidInputError(f"the player does not support {misfits[nearest][0]}")
    return FOR_TOP_CARDS.get(nearest, nearest) if sees == "top" else nearest
