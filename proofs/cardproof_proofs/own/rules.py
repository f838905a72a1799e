"""Conditions on the spec's rules in the engine's words, which stay the same when the spec grows."""

from types import SimpleNamespace
from typing import cast

from cardproof import canfield
from cardproof.canfield.rules import FIELDS, as_rules
from cardproof.errors import InvalidInputError, quoted
from cardproof_proofs.canfield.bridge import spec_rules
from cardproof_spec.canfield.rules import Rules
from cardproof_spec.logic import And, Bool


def rules_are(rules: Rules, known: canfield.Rules | str) -> Bool:
    """The rules are exactly this preset, or this `cardproof.canfield.Rules`."""
    known = as_rules(known)
    return rules_have(rules, **{name: getattr(known, name) for name in FIELDS})


def rules_have(rules: Rules, **fields: object) -> Bool:
    """These fields of `cardproof.canfield.Rules` have these values, whatever the others are."""
    return And(*(_has(rules, name, value) for name, value in fields.items()))


def _has(rules: Rules, name: str, value: object) -> Bool:
    if name not in FIELDS:
        raise InvalidInputError(f"no rule is named {quoted(name)}; use {', '.join(FIELDS)}")
    if not FIELDS[name].supports(value):
        options = " or ".join(map(repr, FIELDS[name].words))
        raise InvalidInputError(f"{name}={quoted(value)} is not supported; use {options}")
    wanted, others = _spelt(name, value), [_spelt(name, each) for each in FIELDS[name].words]
    telling = (part for part in wanted if any(other[part] != wanted[part] for other in others))
    return And(*(getattr(rules, part) == wanted[part] for part in telling))


def _spelt(name: str, value: object) -> dict[str, object]:
    """The spec's fields, with this one rule changed. The whole need not be a playable game."""
    changed = {field.name: field.default for field in FIELDS.values()} | {name: value}
    return vars(spec_rules(cast(canfield.Rules, SimpleNamespace(**changed))))
