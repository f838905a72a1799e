"""The points on which Canfield programs disagree, and the named sets of answers."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Final, Literal

from cardproof._pickles import reads_older_pickles
from cardproof.canfield.rule_field import RuleField, declared_fields, rule
from cardproof.cards import Rank
from cardproof.errors import InvalidInputError, NeedsUpgradeError, quoted

Groups = Literal["any", "top-or-pile", "pile"]
Build = Literal["alternate", "suit", "any"]

_PASSES: Final[Mapping[int | None, str]] = {
    1: "one pass",
    **{count: f"{count} passes" for count in range(2, 10)},
    None: "unlimited passes",
}
_PASSES_TYPED: Final[Mapping[int | None, tuple[str, ...]]] = {None: ("unlimited",)}
_BASES: Final[Mapping[int | None, str]] = {
    None: "the base is dealt",
    **{rank.value: f"each {rank.name.lower()} starts a foundation" for rank in Rank},
}
_BASES_TYPED: Final[Mapping[int | None, tuple[str, ...]]] = {
    None: ("dealt", "none"),
    **{
        rank.value: (rank.letter.replace("T", "10"), rank.letter, rank.name, str(rank.value))
        for rank in Rank
    },
}


@reads_older_pickles
@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """One variant of Canfield. The defaults are the `antic` preset."""

    # Flags, help, reports and files all follow these declarations. A new field goes last, since
    # pickles hold the values in order, and its default is the game as it was played without it.
    draw: int = rule(
        "Cards turned by each deal.", {cards: f"deal {cards}" for cards in (1, 2, 3)}, default=3
    )
    passes: int | None = rule(
        "Passes through the stock.", _PASSES, default=None, typed=_PASSES_TYPED
    )
    groups: Groups = rule(
        "What moves between piles: any run, the top card or whole pile, or the whole pile.",
        {
            "any": "any run moves",
            "top-or-pile": "a top card or a whole pile moves",
            "pile": "only a whole pile moves",
        },
        default="top-or-pile",
    )
    autofill: bool = rule(
        "The reserve fills a space at once.",
        {False: "you fill spaces", True: "the reserve fills spaces"},
        default=False,
    )
    tableau_to_space: bool = rule(
        "Tableau cards may go into a space.",
        {False: "tableau cards may not enter a space", True: "tableau cards may enter a space"},
        default=True,
    )
    build_on_base: bool = rule(
        "A card of the base rank can be built on.",
        {False: "base cards cannot be built on", True: "base cards can be built on"},
        default=True,
    )
    build: Build = rule(
        "Piles build down in alternate colours, in suit, or in any suit.",
        {
            "alternate": "piles build in alternate colours",
            "suit": "piles build in suit",
            "any": "piles build in any suit",
        },
        default="alternate",
    )
    piles: int = rule("Tableau piles.", {3: "three piles", 4: "four piles"}, default=4)
    reserve_size: int = rule(
        "Cards dealt to the reserve.",
        {size: f"a reserve of {size}" for size in range(4, 16)},
        default=13,
    )
    fixed_base: int | None = rule(
        "A rank whose four cards start the foundations, in place of one dealt card.",
        _BASES,
        default=None,
        typed=_BASES_TYPED,
    )
    open_reserve: bool = rule(
        "The player sees the whole reserve.",
        {False: "only the reserve's top is seen", True: "the whole reserve is seen"},
        default=False,
    )
    take_back: bool = rule(
        "A foundation's top card may go back to the tableau, unless it is the base card.",
        {False: "cards stay on the foundations", True: "cards may come back from the foundations"},
        default=False,
    )

    def __post_init__(self) -> None:
        if isinstance(self.fixed_base, Rank):  # as a plain number, its repr can be pasted
            object.__setattr__(self, "fixed_base", self.fixed_base.value)
        for name, field in FIELDS.items():
            if not field.supports(value := getattr(self, name)):
                options = " or ".join(field.choices(repr))
                raise InvalidInputError(f"{name}={quoted(value)} is not supported; use {options}")

    def _check_unpickled(self) -> None:
        rules_from_fields({name: getattr(self, name) for name in FIELDS})

    @property
    def name(self) -> str:
        """The name of the preset that these rules equal, or `custom`."""
        return _NAMES.get(self, "custom")


FIELDS: Final[Mapping[str, RuleField]] = MappingProxyType(declared_fields(Rules))
FIELD_VALUES: Final[Mapping[str, tuple[object, ...]]] = {
    name: tuple(field.words) for name, field in FIELDS.items()
}
# Release 0.1.0 reads rules that have exactly the first six keys.
_ALWAYS_WRITTEN: Final = tuple(FIELDS)[:6]

PRESETS: Final[Mapping[str, Rules]] = MappingProxyType(
    {
        "antic": Rules(),
        "antic-draw1": Rules(draw=1, passes=1),
        "pysol": Rules(autofill=True),
        "solvitaire": Rules(groups="any", autofill=True, build_on_base=False),
        "solvitaire-strict": Rules(
            groups="pile", autofill=True, tableau_to_space=False, build_on_base=False
        ),
        "classic": Rules(groups="pile", autofill=True, tableau_to_space=False),
        "casino": Rules(draw=1, passes=1, autofill=True),
        "superior": Rules(open_reserve=True),
        "rainfall": Rules(draw=1, passes=3, autofill=True),
        "rainbow": Rules(draw=1, passes=1, autofill=True, build="any"),
        "storehouse": Rules(draw=1, passes=3, autofill=True, build="suit", fixed_base=2),
        "chameleon": Rules(draw=1, passes=1, autofill=True, build="any", piles=3, reserve_size=12),
        "any-run": Rules(groups="any", autofill=True),
        "aisleriot": Rules(groups="any", autofill=True, take_back=True),
        "kansas": Rules(
            draw=1,
            passes=1,
            groups="any",
            autofill=True,
            tableau_to_space=False,
            build="any",
            piles=3,
            reserve_size=12,
        ),
        "straight-up": Rules(
            draw=1,
            passes=3,
            groups="any",
            autofill=True,
            tableau_to_space=False,
            build="suit",
            fixed_base=2,
        ),
    }
)
_NAMES: Final = {rules: name for name, rules in PRESETS.items()}
_NAMES_OF_CLASSIC: Final = ("canfield", "demon", "hoyle")


def as_rules(rules: Rules | str) -> Rules:
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, str) and (name := rules.lower()) in (*PRESETS, *_NAMES_OF_CLASSIC):
        return PRESETS.get(name, PRESETS["classic"])
    raise InvalidInputError(f"unknown rules {quoted(rules)}; the presets are {', '.join(PRESETS)}")


def counts_passes(rules: Rules) -> bool:
    """Whether the cards alone leave it open how many redeals remain."""
    return rules.passes not in (1, None)


def without_take_back(rules: Rules) -> Rules:
    """Every play under these is one under the real rules, and they are far quicker to search."""
    return replace(rules, take_back=False)


def rule_fields(rules: Rules) -> dict[str, object]:
    """The rules as written in JSON. A field added since 0.1.0 is left out at its default."""
    return {
        name: getattr(rules, name)
        for name, field in FIELDS.items()
        if name in _ALWAYS_WRITTEN or getattr(rules, name) != field.default
    }


def rules_from_fields(fields: object) -> Rules:
    """The inverse of `rule_fields`, for data read from a file. A missing key takes its default."""
    if not isinstance(fields, Mapping):
        raise InvalidInputError("the rules must be an object that gives each rule's value")
    for name, value in fields.items():
        if name not in FIELDS:
            raise _unknown(f"the rule {quoted(name)}")
        if not FIELDS[name].supports(value):
            raise _unknown(f"the rule {name}={quoted(value)}")
    return Rules(**fields)


def _unknown(what: str) -> NeedsUpgradeError:
    return NeedsUpgradeError(f"{what} is unknown to this release; upgrade cardproof")
