"""The rules that a file mentions. They never choose the rules, but a mismatch is worth a word."""

import re
from collections.abc import Iterator, Mapping
from typing import Final

from cardproof.canfield.formats.spellings import END, compiled
from cardproof.canfield.formats.typed.text import warn
from cardproof.canfield.formats.typed.vocabulary import STILL, holds, number_in
from cardproof.canfield.rules import FIELDS, PRESETS, Rules, rule_fields

_Fields = dict[str, object]

_PRESET: Final = "|".join(sorted(PRESETS, key=len, reverse=True))
_NAMED: Final = re.compile(rf"(?<![\w/\\.-])({_PRESET})(?![\w/\\-]|\.\w)", re.IGNORECASE)
_ALSO_IN_AISLERIOT: Final = re.compile(r"\bkansas\b|\bstraight[ -]up\b", re.IGNORECASE)
_IN_WORDS: Final = {
    "passes": rf"""(?: pass [\s:=,;]++ [1-9] [\s,;]*+ (?: of | / ) [\s,;]*+ ( [1-9] )
        | ( one | [1-9] ) \ pass (?: es )? (?! \ {STILL} | [\s:=,;]++ [0-9] ) )""",
    "draw": r"draw [ -]? ( [1-3] | one | two | three ) (?! \ ? (?: times? | x | cards? | of ) )",
}
_ANY_MENTION: Final = re.compile(f"--|pass|draw|{_PRESET}", re.IGNORECASE)
_CUSTOM: Final = re.compile(r"\bRules:\s{1,20}+custom \(([^()]{1,2000}+)\)", re.IGNORECASE)
_FLAG: Final = re.compile(r"--(no-)?([a-z][a-z-]*+)(?=(?:[ =]([\w-]++))?)")
_FLAGS: Final = {field.flag: field for field in FIELDS.values()}
_LEFT_OUT: Final = {
    name: field.default for name, field in FIELDS.items() if name not in rule_fields(Rules())
}
"""What a report means by saying nothing of a field."""


def warn_of_other_rules(text: str, fields: Mapping[str, object] | None, rules: Rules) -> None:
    for place, named in _mentions(text, fields):
        if different := [name for name, value in named.items() if getattr(rules, name) != value]:
            presets = (name for name, preset in PRESETS.items() if _fields_of(preset) == named)
            changes = ", ".join(
                f"{FIELDS[name].flag} {FIELDS[name].spelling(named[name])}" for name in different
            )
            preset = next(presets, None)
            warn(
                f"{place} names other rules ({preset or changes}) than those in use "
                f"({rules.name}), so the file seems to be of another game. A file does not choose "
                f"the rules{f'; give --rules {preset}' if preset else ''}"
            )
            return


def _mentions(text: str, fields: Mapping[str, object] | None) -> Iterator[tuple[str, _Fields]]:
    for key in ("rule fields", "rules") if fields else ():
        if fields and isinstance(given := fields.get(key), dict):
            named = {name.replace(" ", "_"): value for name, value in given.items()}
            known = (name for name, field in FIELDS.items() if field.supports(named.get(name, ...)))
            implied = _LEFT_OUT if named.keys() >= rule_fields(Rules()).keys() else {}
            yield "the JSON", implied | {name: named[name] for name in known}
    if custom := _CUSTOM.search(text):
        clauses = {" ".join(clause.lower().split()) for clause in custom[1].split(";")}
        number = text.count("\n", 0, custom.start()) + 1
        said = {
            name: value
            for name, field in FIELDS.items()
            for value, words in field.words.items()
            if words in clauses
        }
        yield f"line {number}", (_LEFT_OUT if len(said) == len(clauses) else {}) | said
    for number, line in enumerate(text.split("\n"), start=1):
        if holds(line, "other_game"):
            warn(f"line {number} names another game, but the file is read as Canfield")
        if _ANY_MENTION.search(line):
            yield f"line {number}", _named_in(line)


def _named_in(line: str) -> _Fields:
    """A preset, and the flags that change it."""
    preset = _NAMED.search(line)
    name = preset[1].lower() if preset else ""
    if name == "aisleriot" and (game := _ALSO_IN_AISLERIOT.search(line)):
        name = game[0].lower().replace(" ", "-")
    base = PRESETS.get(name)
    named = _fields_of(base) if base else {}
    for name, words in _IN_WORDS.items():
        if said := compiled(f"(?<! [\\w-] ) {words} {END}").search(line):
            named[name] = number_in(said[said.lastindex or 0])
    for negated, flag, word in _FLAG.findall(line):
        if (field := _FLAGS.get(flag)) is not None:
            if field.is_switch:
                named[field.name] = not negated
            elif word.lower() in field.spellings:
                named[field.name] = field.spellings[word.lower()]
    return named


def _fields_of(rules: Rules) -> _Fields:
    return {name: getattr(rules, name) for name in FIELDS}
