"""The equation of each proved function, in both checkers and the replay, gives what Python does."""

import ast
import os
import random
import sys
from collections import defaultdict
from contextlib import suppress
from unittest.mock import patch

import pytest
import z3

from cardproof import canfield, check, solve
from cardproof_proofs.family import machine as family
from cardproof_proofs.line import machine as line
from cardproof_proofs.logic.terms import BOOL, INT, ROW, WORD
from cardproof_proofs.loss import machine as loss
from cardproof_proofs.reading.machine import INTRINSICS, LEVEL, MEANINGS, VALIDITY
from cardproof_proofs.reading.modules import folder_of, homes
from cardproof_proofs.reading.source import functions
from support.exploring import plain
from support.forging import FIXTURES, forged, opened

pytestmark = pytest.mark.slow

_MACHINES = {each.label: each for each in (VALIDITY, loss.MACHINE, family.MACHINE, line.MACHINE)}
_LABELS = {folder_of(machine): label for label, machine in _MACHINES.items()}
_FUNCTIONS = {
    f"{label}.{name}": home
    for label, machine in _MACHINES.items()
    for name, home in homes(machine).items()
    if name in home.functions and home.machine is machine
}
_OBJECTS = ("table", "start", "known", "line")


def as_term(value, sort):
    if sort == ROW:
        row = z3.K(INT, value[0])
        for index, number in enumerate(value):
            row = z3.Store(row, index, number)
        return row
    return sort.cast(bool(value) if sort == BOOL else value)


def as_value(term):
    if z3.is_array(term):
        return tuple(z3.simplify(term[index]).as_long() for index in range(16))
    return z3.is_true(term) if z3.is_bool(term) else term.as_long()


def body_at(name, values):
    call, body = MEANINGS[name]
    return z3.substitute(
        body, *zip(call.children(), values, strict=False), (LEVEL, LEVEL.sort().cast(0))
    )


def evaluated(term, objects):
    """The term's value, with Python's answer for each call in it. So one body is compared."""
    if z3.is_app_of(term, z3.Z3_OP_ITE):
        return evaluated(term.arg(1 if z3.is_true(evaluated(term.arg(0), objects)) else 2), objects)
    if z3.is_and(term) or z3.is_or(term):
        parts = (z3.is_true(evaluated(part, objects)) for part in term.children())
        return z3.BoolVal(all(parts) if z3.is_and(term) else any(parts))
    parts, symbol = [evaluated(part, objects) for part in term.children()], term.decl()
    if symbol.kind() != z3.Z3_OP_UNINTERPRETED:
        return z3.simplify(symbol(*parts)) if parts else term
    name = symbol.name().removeprefix("$")
    if symbol.name().startswith("$") and name not in _FUNCTIONS:
        return evaluated(body_at(name, parts), objects)
    if any(as_value(part) for part in parts if part.sort() == LEVEL.sort()):
        objects = {name: getattr(each, "coarser", each) for name, each in objects.items()}
    values = [as_value(part) for part in parts if part.sort() != LEVEL.sort()]
    if name in _FUNCTIONS:
        return as_term(called(name, values, objects), term.sort())
    return as_term(read(name, values, objects), term.sort())


def read(name, values, objects):
    """What a fixed symbol stands for."""
    owner, _, path = name.removeprefix("family.").partition(".")
    if owner == "play" and path in ("kind", "card", "target"):
        owner = "line"
    elif owner == "play":
        owner, values = "table", values[1:]  # after the time
    elif not path:
        owner, path = "table", name
    member, _, part = path.partition(".")
    found = getattr(objects[owner], member)
    found = found(*values) if callable(found) else found
    return getattr(found, part) if part else found


def python_function(name):
    home = _FUNCTIONS[name]
    package = home.machine.package.removeprefix("cardproof.checker.")
    return getattr(plain(f"{package}.{home.file.stem}"), name.partition(".")[2])


def called(name, values, objects):
    left, arguments = iter(values), []
    for each in _FUNCTIONS[name].functions[name.partition(".")[2]].args.args:
        if ast.unparse(each.annotation) == "Position":
            kind = plain(
                "suits.intrinsics" if name.startswith("family") else "pairs.intrinsics"
            ).Position
            arguments.append(kind(*(next(left) for _ in kind._fields)))
        else:
            arguments.append(objects[each.arg] if each.arg in _OBJECTS else next(left))
    return python_function(name)(*arguments)


class EnoughCalls(Exception):
    pass


@pytest.fixture(scope="module")
def real_calls(tmp_path_factory):
    """Each call that the uncompiled checkers make on the fixtures, whole and cut."""
    calls, files = defaultdict(list), sorted(FIXTURES.glob("v1-*twins*.cert"))
    files += [
        FIXTURES / f"family-v3-{name}.cert" for name in ("exact", "counted", "twins", "payout")
    ]
    folder = tmp_path_factory.mktemp("cut")
    files += [forged(folder / file.name, opened(file)[0], opened(file)[1][1:]) for file in files]
    files += [FIXTURES / f"v1-loss-{name}.cert" for name in ("layout", "layout-digging")]
    files += [*sorted(FIXTURES.glob("v3-loss-*.cert")), FIXTURES / "v1-wider-safe-moves.cert"]
    objects, labels = {}, {str(folder): label for folder, label in _LABELS.items()}

    def note(frame, event, _):
        code = frame.f_code
        if event == "call" and (label := labels.get(os.path.dirname(code.co_filename))):
            given = {name: frame.f_locals[name] for name in code.co_varnames[: code.co_argcount]}
            objects.update({name: given.pop(name) for name in _OBJECTS if name in given})
            if next(budget, None) is None:
                raise EnoughCalls
            calls[f"{label}.{code.co_name}"].append((list(given.values()), dict(objects)))

    uncompiled = plain("api").check
    for file in files:
        budget = iter(range(60_000))
        sys.setprofile(note)
        try:
            # A set's hash decides which records are checked first.
            with suppress(EnoughCalls), patch("os.urandom", random.Random(1).randbytes):
                assert uncompiled(file).holds == check(file).holds
        finally:
            sys.setprofile(None)
    budget = iter(range(60_000))
    start = canfield.deal(seed=2, rules="solvitaire")
    moves = solve(start).moves
    sys.setprofile(note)
    try:
        plain("line.api").replays(start, moves, 52)
    finally:
        sys.setprofile(None)
    for free in 0, 2**52 - 1:  # no fixture has a pile that wraps
        wrapped = plain("pairs.intrinsics").Position(0b11 | 0b111 << 11, 0, 1 << 1 | 1 << 13, 0, 0)
        sys.setprofile(note)
        try:
            plain("pairs.proved.knots").has_knot(wrapped, free)
            plain("pairs.proved.layout_game").stripped_piles(objects["start"], *wrapped[::2][:2], 0)
            plain("pairs.proved.layout_game").with_load(0b1101 << 9, 0, 1 << 13)
            plain("suits.proved.piles")._piles_needed(free // 3, 48)
            plain("suits.proved.twins")._piles_by_colour(free // 7, 48)
        finally:
            sys.setprofile(None)
    return calls


@pytest.mark.parametrize("name", _FUNCTIONS)
def test_a_functions_equation_gives_what_python_does(name, real_calls):
    functions(_FUNCTIONS[name].machine)
    calls = real_calls[name]
    assert calls
    for arguments, objects in random.Random(name).sample(calls, min(len(calls), 12)):
        values = [
            part for each in arguments for part in (each if hasattr(each, "waste") else [each])
        ]
        sorts = (each.sort() for each in MEANINGS[name][0].children())
        body = body_at(name, list(map(as_term, values, sorts)))
        assert as_value(evaluated(body, objects)) == called(name, values, objects)


def test_the_intrinsics_mean_what_python_does_at_their_edges():
    python, words = plain("intrinsics"), [0, 1, 2**63, 2**64 - 1, 0x5A5A_0000_F00F_1230]
    numbers, rows = [-65, -1, 0, 1, 15, 16, 63, 64, 65], [tuple(range(16))]
    examples = {WORD: words, INT: numbers, ROW: rows}
    chance = random.Random(1)
    for name, (meaning, sorts) in INTRINSICS.items():
        for _ in range(40):
            values = [chance.choice(examples[sort]) for sort in sorts]
            term = meaning(*map(as_term, values, sorts))
            assert as_value(evaluated(term, {})) == getattr(python, name)(*values), (name, values)
