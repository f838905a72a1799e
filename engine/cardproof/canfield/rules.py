"""The points on which Canfield programs disagree, and the named sets of answers."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from types import MappingProxyType
from typing import Final, Literal

from cardproof.errors import InvalidInputError, quoted

Groups = Literal["any", "top-or-pile", "pile"]

FIELD_VALUES: Final[Mapping[str, tuple[object, ...]]] = {
    "draw": (1, 3),
    "passes": (1, None),
    "groups": ("any", "top-or-pile", "pile"),
    "autofill": (False, True),
    "tableau_to_space": (False, True),
    "build_on_base": (False, True),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """One variant of Canfield. The defaults are the `antic` preset."""

    draw: int = 3
    """Cards turned by each deal: 1 or 3."""
    passes: int | None = None
    """Passes through the stock: 1, or None for unlimited."""
    groups: Groups = "top-or-pile"
    """What moves between piles: `any` run, the `top-or-pile`, or only the whole `pile`."""
    autofill: bool = False
    """The reserve fills a space at once."""
    tableau_to_space: bool = True
    """Tableau cards may go into a space."""
    build_on_base: bool = True
    """A card of the base rank can be built on in the tableau."""

    def __post_init__(self) -> None:
        for field, supported in FIELD_VALUES.items():
            value = getattr(self, field)
            if not any(type(value) is type(option) and value == option for option in supported):
                options = " or ".join(map(repr, supported))
                raise InvalidInputError(f"{field}={quoted(value)} is not supported; use {options}")

    @property
    def name(self) -> str:
        """The name of the preset that these rules equal, or `custom`."""
        return next((name for name, preset in PRESETS.items() if preset == self), "custom")


PRESETS: Final[Mapping[str, Rules]] = MappingProxyType(
    {
        "antic": Rules(),
        "antic-draw1": Rules(draw=1, passes=1),
        "pysol": Rules(autofill=True),
        "solvitaire": Rules(groups="any", autofill=True, build_on_base=False),
        "solvitaire-strict": Rules(
            groups="pile", autofill=True, tableau_to_space=False, build_on_base=False
        ),
    }
)


def as_rules(rules: Rules | str) -> Rules:
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, str) and rules in PRESETS:
        return PRESETS[rules]
    raise InvalidInputError(f"unknown rules {quoted(rules)}; the presets are {', '.join(PRESETS)}")


def rule_fields(rules: Rules) -> dict[str, object]:
    """The rules as they are written in JSON."""
    return asdict(rules)


def rules_from_fields(fields: object) -> Rules:
    """The inverse of `rule_fields`, for data read from a file."""
    if not isinstance(fields, dict) or fields.keys() != FIELD_VALUES.keys():
        raise InvalidInputError(f"the rules must give exactly {', '.join(FIELD_VALUES)}")
    return Rules(**fields)
