"""The family's kernel games against the engine, one position at a time."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from cardproof.canfield.moves import DEAL, REDEAL
from cardproof.canfield.rules import FIELD_VALUES, Rules
from cardproof.canfield.transition import stock_size
from cardproof.certificate.family import SCOPE, loosened
from cardproof.solver.family import packing
from cardproof.solver.family.encoding import FamilyEncoding
from cardproof.solver.family.searches import new_lookahead
from cardproof.solver.limits import Allowance
from rule_sets import any_rules
from solver.positions import any_position, position, sweeps
from solver.searching import TooLarge, solve_within
from solver.test_packing import functions_in


def after_dealing(state):
    """Each position that deals and redeals alone lead to, the earliest first."""
    seen = [state]
    while moves := {DEAL, REDEAL}.intersection(seen[-1].legal_moves()):
        if (later := seen[-1].apply(*moves)) in seen:
            break
        seen.append(later)
    return seen


def cards_and_waste(state):
    built, low, high, _ = FamilyEncoding(state).start
    return built, low, high, len(state.waste), state.redeals


@sweeps(150)
def test_the_exact_game_has_the_engines_moves(rng):
    state = any_position(rng, any_rules(rng))
    real, taken = set(), set()
    for dealt in after_dealing(state):
        top = dealt.waste[-1:]
        for move in dealt.legal_moves():
            is_first_chance = move.card not in taken if move.card in top else dealt is state
            if move.card is not None and is_first_chance:
                real.add(cards_and_waste(dealt.apply(move)))
        taken.update(top)
    encoding = FamilyEncoding(state)
    found = [
        (*cards, packing.waste_size(details), packing.redeals_made(details))
        for *cards, details in encoding.game().successors(encoding.start)
    ]
    assert set(found) == real and len(found) == len(real)


@sweeps(60)
def test_counting_and_digging_refute_no_position_on_the_way_to_a_win(rng):
    rules = replace(any_rules(rng), build="any", passes=rng.choice((1, 1, 2)))
    state = position(rng, rules, rng.randint(15, 40))
    with suppress(TooLarge):
        result = solve_within(state, 20_000, without=["twins"])
        for move in result.moves if result.verdict == "winnable" else ():
            encoding = FamilyEncoding(state)
            lookahead = new_lookahead(encoding, Allowance(60, 64, None), digs=True)
            assert lookahead.reaches_goal(encoding.start, 1000) is not False
            state = state.apply(move)


def test_the_typed_copy_of_the_packing_is_the_same():
    source = Path(packing.__file__)
    header = source.with_suffix(".pxd").read_text()
    typed = header[header.index("cdef inline") :]
    untyped = re.sub(r"\b(u64|i64) | noexcept nogil", "", typed).replace("cdef inline", "def")
    assert functions_in(untyped) == functions_in(source.read_text())
    constants = re.findall(r'^    (?:u64 )?(\w+) (?:= |")(\w+?)(?:ULL")?$', header, re.MULTILINE)
    assert {name: int(value, 0) for name, value in constants} == {
        name: value for name, value in vars(packing).items() if name.isupper()
    }


def test_the_kernel_has_room_for_every_rule_in_its_scope():
    assert {name: set(values) for name, values in SCOPE.items()} == {
        name: set(values) for name, values in FIELD_VALUES.items()
    }
    assert max(SCOPE["reserve_size"]) == packing.MOST_RESERVE
    smallest = Rules(piles=min(SCOPE["piles"]), reserve_size=min(SCOPE["reserve_size"]))
    assert stock_size(smallest) == packing.MOST_TALON


def test_only_rules_that_the_loss_theorem_covers_are_loosened():
    assert loosened(Rules(passes=3, fixed_base=2, open_reserve=True)) == Rules()
    assert loosened(Rules(passes=1, fixed_base=2, reserve_size=10)) == Rules(passes=1)
    for fields in {"build": "suit"}, {"piles": 3}, {"reserve_size": 14}, {"reserve_size": 12}:
        assert loosened(Rules(passes=3, **fields)) == Rules(passes=3, **fields)
