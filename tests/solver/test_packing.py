"""The details of a position read back, and the compiled kernel inlines the same accessors."""

import ast
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardproof.canfield import Rules, transition
from cardproof.solver.pairs import packing
from cardproof.solver.search import packing as search_packing
from cardproof.solver.suits import packing as suits_packing

each_packing = pytest.mark.parametrize(
    "module", [packing, suits_packing, search_packing], ids=["pairs", "suits", "search"]
)


def functions_in(source):
    """Each function's parameters and statements, without types or docstring."""
    return {
        node.name: (
            [parameter.arg for parameter in node.args.args],
            list(map(ast.dump, node.body[bool(ast.get_docstring(node)) :])),
        )
        for node in ast.parse(source).body
        if isinstance(node, ast.FunctionDef)
    }


def header_of(module):
    return Path(module.__file__).with_suffix(".pxd").read_text()


@each_packing
def test_the_typed_copy_has_the_same_functions(module):
    typed = header_of(module)[header_of(module).index("cdef inline") :]
    untyped = re.sub(r"\b(u64|i64|bint) | noexcept nogil", "", typed).replace("cdef inline", "def")
    assert functions_in(untyped) == functions_in(Path(module.__file__).read_text())


@each_packing
def test_the_typed_copy_has_the_same_constants(module):
    typed = re.findall(
        r'^    (?:u64 )?(\w+) (?:= |")(\w+?)(?:ULL")?$', header_of(module), re.MULTILINE
    )
    assert {name: int(value, 0) for name, value in typed} == {
        name: value for name, value in vars(module).items() if name.isupper()
    }


def test_the_capacities_are_the_engines():
    rules = Rules()
    assert (transition.PACK_SIZE, rules.piles) == (packing.CARDS, packing.PILES)
    assert rules.reserve_size == packing.MOST_RESERVE
    assert transition.stock_size(rules) == packing.MOST_TALON


@given(
    crossed=st.integers(0, packing.PAIRS),
    heights=st.lists(st.integers(0, 13), min_size=packing.SUITS, max_size=packing.SUITS),
    reserve=st.integers(0, packing.MOST_RESERVE),
    waste=st.integers(0, packing.MOST_TALON),
    move=st.tuples(st.integers(0, packing.CARDS - 1), st.integers(0, packing.ANY_PILE)),
)
def test_each_detail_reads_back_beside_the_others(crossed, heights, reserve, waste, move):
    plain = packing.details_of(packing.PAIRS, 0, reserve + 1, packing.MOST_TALON)
    plain += sum(height * packing.one_card_up(suit) for suit, height in enumerate(heights))
    plain = packing.with_waste_size(packing.with_crossed_pairs(plain, crossed), waste)
    details = packing.with_move(plain := packing.without_reserve_top(plain), *move)
    assert packing.crossed_pairs(details) == crossed
    assert [packing.foundation_height(details, suit) for suit in range(packing.SUITS)] == heights
    assert (packing.reserve_size(details), packing.waste_size(details)) == (reserve, waste)
    assert (packing.moved_card(details), packing.move_target(details)) == move
    assert (
        packing.without_move(details) == details & ~packing.MOVE_BITS == plain and details < 2**64
    )
    assert packing.details_of(crossed, packing.all_heights(details), reserve, waste) == plain
