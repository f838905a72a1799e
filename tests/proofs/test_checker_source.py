"""The loss theorem reads the checker's source as Python runs it, and refuses all else."""

import ast
import random
import shutil
import sys
from collections import defaultdict
from pathlib import Path

import pytest
import z3

import cardproof.checker.proved
from cardproof import check
from cardproof.certificate.reductions import LOSS_THEOREM, WIN_THEOREM
from cardproof_proofs.logic.tactics import flat
from cardproof_proofs.logic.terms import WORD, Unprovable
from cardproof_proofs.loss import machine
from cardproof_proofs.loss.code import code
from cardproof_proofs.reading.machine import LEVEL
from cardproof_proofs.reading.modules import homes, read_folder
from cardproof_proofs.reading.source import Function
from cardproof_proofs.running.discovery import all_theorems, select
from certificates.exploring import plain
from certificates.forging import FIXTURES, forged, opened

PROVED = Path(cardproof.checker.proved.__file__).parent
_FUNCTIONS = {name: home for name, home in homes().items() if name in home.functions}


def as_term(value, sort):
    if sort == machine.ROW:
        row = z3.K(machine.INT, value[0])
        for index, number in enumerate(value):
            row = z3.Store(row, index, number)
        return row
    return sort.cast(bool(value) if sort == machine.BOOL else value)


def as_value(term):
    if z3.is_array(term):
        return tuple(z3.simplify(term[index]).as_long() for index in range(16))
    return z3.is_true(term) if z3.is_bool(term) else term.as_long()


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
    owner, _, name = symbol.name().partition(".")
    if owner == "$machine":
        return evaluated(getattr(machine, name).equation(*parts).formula.arg(1), objects)
    if levels := [part for part in parts if part.sort() == LEVEL.sort()]:
        parts = [part for part in parts if part.sort() != LEVEL.sort()]
        if as_value(*levels):
            objects = {name: each.coarser for name, each in objects.items()}
    values = list(map(as_value, parts))
    if owner == "$code":
        return as_term(called(name, values, objects), term.sort())
    member = getattr(objects[owner], name)
    return as_term(member(*values) if callable(member) else member, term.sort())


def called(name, values, objects):
    home, left = _FUNCTIONS[name], iter(values)
    arguments = []
    for each in home.functions[name].args.args:
        if ast.unparse(each.annotation) == "Position":
            arguments.append(plain("intrinsics").Position(*(next(left) for _ in range(5))))
        else:
            arguments.append(objects[each.arg] if each.arg in objects else next(left))
    return getattr(plain(f"proved.{home.file.stem}"), name)(*arguments)


@pytest.fixture(scope="module")
def real_calls(tmp_path_factory):
    """Each call that the uncompiled checker makes on the fixtures, whole and cut."""
    calls, files = defaultdict(list), sorted(FIXTURES.glob("v1-*twins*.cert"))
    folder = tmp_path_factory.mktemp("cut")
    files += [forged(folder / file.name, opened(file)[0], opened(file)[1][1:]) for file in files]
    files += [FIXTURES / f"v1-loss-{name}.cert" for name in ("layout", "layout-digging")]
    files += [*sorted(FIXTURES.glob("v3-loss-*.cert")), FIXTURES / "v1-wider-safe-moves.cert"]
    objects = {}

    def note(frame, event, _):
        if event == "call" and Path(frame.f_code.co_filename).parent == PROVED:
            names = frame.f_code.co_varnames[: frame.f_code.co_argcount]
            given = {name: frame.f_locals[name] for name in names}
            objects.update({name: given.pop(name) for name in ("start", "known") if name in given})
            calls[frame.f_code.co_name].append((list(given.values()), dict(objects)))

    uncompiled = plain("api").check
    for file in files:
        sys.setprofile(note)
        try:
            found = uncompiled(file)
        finally:
            sys.setprofile(None)
        assert found.holds == check(file).holds
    for free in 0, 2**52 - 1:  # no fixture has a pile that wraps
        wrapped = plain("intrinsics").Position(0b11 | 0b111 << 11, 0, 1 << 1 | 1 << 13, 0, 0)
        sys.setprofile(note)
        try:
            plain("proved.knots").has_knot(wrapped, free)
            plain("proved.layout_game").stripped_piles(objects["start"], *wrapped[::2][:2], 0)
            plain("proved.layout_game").with_load(0b1101 << 9, 0, 1 << 13)
        finally:
            sys.setprofile(None)
    return calls


@pytest.mark.parametrize("name", _FUNCTIONS)
def test_a_functions_equation_gives_what_python_does(name, real_calls):
    function, calls = getattr(code, name.lstrip("_")), real_calls[name]
    assert calls
    for arguments, objects in random.Random(name).sample(calls, min(len(calls), 12)):
        values = [
            part for each in arguments for part in (each if hasattr(each, "waste") else [each])
        ]
        scope = Function(_FUNCTIONS[name], _FUNCTIONS[name].functions[name], None).scope
        sorts = [each.sort() for each in flat(scope.values()) if z3.is_expr(each)]
        body = function.equation(*map(as_term, values, sorts), level=0).formula.arg(1)
        assert as_value(evaluated(body, objects)) == called(name, values, objects)


def test_the_intrinsics_mean_what_python_does_at_their_edges():
    python, words = plain("intrinsics"), [0, 1, 2**63, 2**64 - 1, 0x5A5A_0000_F00F_1230]
    numbers, rows = [-65, -1, 0, 1, 15, 16, 63, 64, 65], [tuple(range(16))]
    examples = {WORD: words, machine.INT: numbers, machine.ROW: rows}
    chance = random.Random(1)
    for name, (meaning, sorts) in machine.INTRINSICS.items():
        for _ in range(0 if name == "position" else 40):
            values = [chance.choice(examples[sort]) for sort in sorts]
            term = meaning(*map(as_term, values, sorts))
            assert as_value(evaluated(term, {})) == getattr(python, name)(*values), (name, values)


_TWINS = "    return (cards & PAIRS) << 26 | cards >> 26\n"


@pytest.mark.parametrize(
    "new",
    [
        "    return cards << 26\n",
        "    return (cards & ALL) << 26\n",
        "    return ~cards\n",
        "    return cards - 1\n",
        "    return cards >> 64\n",
        "    return cards and PAIRS\n",
        "    return cards if cards < PAIRS else 0\n",
        "    return cards if cards is PAIRS else 0\n",
        "    return cards if 0 != cards != PAIRS else 0\n",
        "    return cards & 0xFFFFFFFF\n",
        "    return cards == 0\n",
        "    return int(cards)\n",
        "    return pairs_of(cards=cards)\n",
        "    return size(cards)\n",
        "    return cards.real\n",
        "    return cards.coarser\n",
        "    if cards:\n        return cards\n",
        "    if cards:\n        other = cards\n    return other\n",
        "    other = 0\n    other |= cards\n    return other\n",
        "    PAIRS = cards\n    return PAIRS\n",
        "    global ALL\n    return cards\n",
        "    for _ in range(2):\n        cards >>= 1\n    return cards\n",
        "    try:\n        return cards\n    finally:\n        return 0\n",
        "    return cards\n\n\ntwins = pairs_of\n",
        "    return cards\n\n\nPAIRS: Word = 1\n",
        "    return cards\n\n\nimport os\n",
        "    return cards\n\n\ndef twins(cards: Word) -> Word:\n    return 0\n",
        "    return cards\n\n\ndef extra(cards: Word) -> Word:\n    return 0\n",
        "    return cards\n\n\nif not cython.compiled:\n    from operator import lowest\n",
    ],
)
def test_code_outside_the_subset_is_refused_by_its_line(new, tmp_path):
    folder = shutil.copytree(PROVED, tmp_path / "proved", ignore=shutil.ignore_patterns("*.so"))

    def read():
        home = read_folder(folder)["twins"]
        Function(home, home.functions["twins"], None).body()

    read()
    source = (folder / "card_sets.py").read_text()
    assert source.count(_TWINS) == 1
    (folder / "card_sets.py").write_text(source.replace(_TWINS, new))
    with pytest.raises(Unprovable, match=r"card_sets\.py, line \d+"):
        read()


@pytest.mark.parametrize(
    "objects", ["start.coarser, known", "start.coarser.coarser, known.coarser"]
)
def test_a_call_cannot_mix_the_objects_of_two_sets(objects):
    home = homes()["is_hopeless"]
    source = ast.unparse(home.functions["is_hopeless"])
    mixed = ast.parse(source.replace("start.coarser, known.coarser", objects)).body[0]
    with pytest.raises(Unprovable, match=r"start\.coarser.*outside the proved subset"):
        Function(home, mixed, code._defined).body()


def test_a_narrower_c_type_is_refused(tmp_path):
    folder = shutil.copytree(PROVED, tmp_path / "proved", ignore=shutil.ignore_patterns("*.so"))
    header = folder / "card_sets.pxd"
    header.write_text(header.read_text().replace("twins(Word cards)", "twins(int cards)"))
    with pytest.raises(Unprovable, match="pxd"):
        read_folder(folder)


def test_certificates_name_theorems_that_exist():
    assert {LOSS_THEOREM, WIN_THEOREM} <= all_theorems().keys()
    assert [each.name for each in select(["solver.chains", "a_table_is_a_layout"])] == [
        LOSS_THEOREM
    ]
