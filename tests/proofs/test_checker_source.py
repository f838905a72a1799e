"""The loss theorems read all of a checker's source that runs, and refuse what they cannot read."""

import shutil
from dataclasses import replace

import pytest
import z3

from cardproof.certificate.claims import WIN_THEOREM
from cardproof_proofs.logic.terms import Refused, Unprovable
from cardproof_proofs.loss.machine import MACHINE
from cardproof_proofs.reading import headers, machine, modules
from cardproof_proofs.reading.headers import write_headers
from cardproof_proofs.reading.source import functions
from cardproof_proofs.running.discovery import all_theorems, select
from support.forging import LOSS_THEOREM

pytestmark = pytest.mark.slow


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A copy of the proved package, which `read` reads."""
    real, ignored = modules.folder_of, shutil.ignore_patterns("*.so", "__pycache__")
    copy = shutil.copytree(real(MACHINE), tmp_path / "proved", ignore=ignored)
    for module in modules, headers:
        monkeypatch.setattr(
            module, "folder_of", lambda it: copy if it.label == "copy" else real(it)
        )
    functions(MACHINE)
    meanings = dict(machine.MEANINGS)
    monkeypatch.setattr(machine, "_meanings", meanings)
    monkeypatch.setattr(machine, "MEANINGS", meanings)
    return copy


def read(*, with_new_headers=False):
    copy = replace(MACHINE, label="copy")
    if with_new_headers:
        write_headers(copy)
    return functions(copy)


def edit(file, old, new):
    text = file.read_text()
    assert text.count(old) == 1
    file.write_text(text.replace(old, new), encoding="utf-8")


def test_the_copy_is_read_as_it_is(folder):
    assert read().keys() == functions(MACHINE).keys()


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
        "    return cards if (0 - 1) // 2 == 0 else 0\n",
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
        "    return cards\n\n\ndef extra(cards: Word) -> Word:\n    return eval(cards)\n",
        "    return cards\n\n\ndef extra(cards: print()) -> Word:\n    return 0\n",
        "    return cards\n    yield\n",
        "    return cards\n    global ALL\n",
        "    if cards:\n        return cards\n    else:\n        return ALL\n    yield\n",
        "    if cards:\n        return cards\n        other = 0\n    return ALL\n",
        "    return renamed(cards, cards)\n",
        "    return cards\n\n\nif not cython.compiled:\n    from operator import lowest\n",
    ],
)
def test_code_outside_the_subset_is_refused_by_its_line(new, folder):
    edit(folder / "card_sets.py", _TWINS, new)
    with pytest.raises(Unprovable, match=r"card_sets\.py, line \d+"):
        read(with_new_headers=True)


@pytest.mark.parametrize(
    "objects", ["start.coarser, known", "start.coarser.coarser, known.coarser"]
)
def test_a_call_cannot_mix_the_objects_of_two_sets(objects, folder):
    edit(folder / "lookahead.py", "start.coarser, known.coarser", objects)
    with pytest.raises(Unprovable, match=r"start\.coarser.*outside the proved subset"):
        read()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("twins(Word cards)", "twins(int cards)"),
        ("{0x3ffffff}", "{0x3fffffe}"),
        ("cdef Word tally(", "@cython.locals(cards=int)\ncdef Word tally("),
        ("    Word ALL", '    "#define if(x) if(1)"\n    Word ALL'),
        ("cimport Word, total", "cimport Word\ncdef inline Word total(Word a, Word b): return a"),
    ],
)
def test_a_header_is_only_what_its_source_gives(old, new, folder):
    edit(folder / "card_sets.pxd", old, new)
    with pytest.raises(Unprovable, match=r"card_sets\.pxd: it is not what `make headers` writes"):
        read()
    assert read(with_new_headers=True)


@pytest.mark.parametrize("opening", ["# cython: cdivision=False", "# coding: utf-7", "\ufeff"])
def test_nothing_comes_before_the_docstring(opening, folder):
    edit(folder / "knots.py", '"""Knots:', f'{opening}\n"""Knots:')
    with pytest.raises(Unprovable, match="open with its docstring"):
        read()


def test_a_form_feed_is_refused(folder):
    """Python and Cython count the indentation after one in different ways."""
    edit(folder / "card_sets.py", _TWINS, "\f" + _TWINS)
    with pytest.raises(Unprovable, match="plain ASCII"):
        read()


def test_a_function_that_has_been_read_gets_no_other_meaning(folder):
    with pytest.raises(Refused, match="already has a meaning"):
        machine.meaning(f"{MACHINE.label}.accepts", [], z3.BoolVal(False))


@pytest.mark.parametrize("stray", ["knots.pyx", "more.pxi", "__init__.pxd", "knots/__init__.py"])
def test_no_other_source_lies_beside_proved_code(stray, folder):
    (folder / stray).parent.mkdir(exist_ok=True)
    (folder / stray).touch()
    with pytest.raises(Unprovable, match="may not lie beside proved code"):
        read()


def test_certificates_name_theorems_that_exist():
    assert {LOSS_THEOREM, WIN_THEOREM} <= all_theorems().keys()
    assert [each.name for each in select(["solver.chains", "a_table_is_a_layout"])] == [
        LOSS_THEOREM
    ]
