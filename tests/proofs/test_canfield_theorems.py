"""Z3's view of Canfield against the engine's, on known positions."""

import pytest
import z3

from cardproof.canfield import State, deal
from cardproof.canfield.reasons import foundation_card
from cardproof.cards import Rank
from cardproof_proofs.canfield.any_table import at_any_table, pinned_to
from cardproof_proofs.canfield.bridge import engine_move, spec_table
from cardproof_proofs.canfield.unknowns import MOVES, RULES, TABLE, rules_are
from cardproof_proofs.logic.claims import Example, Status, theorem
from cardproof_proofs.running.discovery import select
from cardproof_proofs.running.prover import prove
from cardproof_spec.canfield.moves import is_legal
from cardproof_spec.canfield.table import TABLEAU
from cardproof_spec.logic import And, Not
from support.laid_out import position


@pytest.mark.parametrize(
    "state",
    [
        deal(seed=5, rules="solvitaire").apply("deal"),
        position("KS QH JS", "KC", "QD", waste="JH", rules="solvitaire"),
        position("AS KH", "2D", base="5", reserve="AC", waste="QS"),
    ],
)
def test_z3_finds_exactly_the_legal_moves(state):
    found = set()
    for move in MOVES.values():
        solver = z3.Solver()
        solver.add(*pinned_to(spec_table(state)), rules_are(state.rules))
        solver.add(is_legal(RULES, TABLE, move))
        while solver.check() == z3.sat:
            example = Example(solver.model())
            found.add(engine_move(move, example.number))
            solver.add(Not(And(*(part == example.number(part) for part in vars(move).values()))))
    assert found == set(state.legal_moves())


def read_picture(picture):
    rows = {line[:12].strip(): line[12:].replace("--", "") for line in picture.splitlines()}
    piles = {name: rows[name] for name in ("reserve", "stock", "waste")}
    tableau = [rows[f"T{number}"] for number in range(1, 5)]
    elsewhere = " ".join([*tableau, *piles.values()])
    suits = [
        [foundation_card(Rank[rows["base"].upper()], s, h) for h in range(13)] for s in range(4)
    ]
    foundations = [[card for card in suit if str(card) not in elsewhere] for suit in suits]
    return State(foundations=foundations, tableau=tableau, **piles), rows


@pytest.mark.parametrize("name", ["a_base_card_is_safe", "the_second_rank_is_safe"])
def test_a_counterexample_is_a_position_that_the_engine_confirms(name):
    state, rows = read_picture(prove(*select([name])).detail)
    up, other = rows["moves"].split(" or ")
    assert {up, other} <= set(map(str, state.legal_moves()))
    assert other not in map(str, state.apply(up).legal_moves())


def test_an_assumption_that_no_whole_table_meets_proves_nothing():
    """No pile has 53 cards, and the last three clubs make no run."""
    too_long = at_any_table(given=[TABLE.length(TABLEAU[0]) == 53], then=False)
    assert "contradict" in prove(theorem(lambda: too_long)).detail
    one_suit = [
        TABLE.length(zone) == size for zone, size in {2: 3, 6: 10, 7: 13, 8: 13, 9: 13}.items()
    ]
    outcome = prove(theorem(lambda: at_any_table(given=one_suit, then=True)))
    assert outcome.status is Status.UNKNOWN
    assert "no example of the assumptions" in outcome.detail


def can_be_won(state):
    seen, waiting = {state}, [state]
    while waiting:
        state = waiting.pop()
        if state.is_won:
            return True
        for after in map(state.apply, reversed(state.legal_moves())):
            if after not in seen:
                seen.add(after)
                waiting.append(after)
    return False


@pytest.mark.parametrize(
    ("state", "tempting"),
    [
        (
            position(
                *("2D AC", "5C", "7C", "9C"),
                reserve="8D 8C 7D 6C 5D 4D 4C 3D 3C 2C AD 6D KD",
                waste="9D",
                stock="KC QC JC TC QD JD TD",
            ),
            "AC>F",
        ),
        (
            position("QS", "9S", "KS", "KC", reserve="QC JH KH JS", waste="JC", stock="TS 8S QH"),
            "JC>F",
        ),
    ],
    ids=["a base card", "the top of the waste"],
)
def test_a_false_rule_loses_a_game_that_can_be_won(state, tempting):
    assert can_be_won(state)
    assert not can_be_won(state.apply(tempting))
