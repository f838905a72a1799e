"""The sizes of some move trees, which the spec, the engine and the kernel each count alone.

The kernel has no deals and no order of piles. So a branch of these trees is a card move, after any
dealing that it needs, and branches that differ only in what the kernel leaves out count as one.
"""

import pytest

from cardproof.canfield import PRESETS, Rules, State, deal
from cardproof.solver.pairs.encoding import Encoding
from cardproof.solver.pairs.games import LayoutGame
from cardproof_proofs.canfield.bridge import spec_rules, spec_table, zones_of
from cardproof_spec.canfield.moves import Deal, Redeal, is_legal
from cardproof_spec.canfield.table import TABLEAU, TALON
from support.opinions import card_moves
from support.searching import pairs_game
from support.successors import engine_successors, essence

RULES = {**PRESETS, "loose": Rules(passes=1, groups="any", tableau_to_space=False)}
ENDGAME = State(
    foundations=[[rank + suit for rank in "A2345678"] for suit in "CHSD"],
    tableau=["KC QH JS", "QD JC TH", "KS", ""],
    reserve="9C KH TS",
    waste="9H QS JD TC",
    stock="9S KD JH QC TD 9D",
)


def start(name, rules):
    if name != "endgame":
        return deal(seed=name, rules=rules)
    piles = {pile: getattr(ENDGAME, pile) for pile in ("foundations", "waste", "stock")}
    filled = ENDGAME.apply("TS>T4") if rules.autofill else ENDGAME
    return State(**piles, tableau=filled.tableau, reserve=filled.reserve, rules=rules)


# The positions at each depth, from 1.
SIZES = {
    (1, "antic"): [4, 28, 235, 1525],
    (1, "antic-draw1"): [8, 70, 483, 2164],
    (7, "pysol"): [5, 28, 139, 769],
    (7, "solvitaire"): [4, 18, 79, 375],
    (24, "solvitaire-strict"): [5, 27, 167, 1115],
    (24, "loose"): [5, 44, 245, 1315],
    ("endgame", "antic"): [14, 112, 878, 6684],
    ("endgame", "solvitaire"): [6, 36, 206, 1138],
    ("endgame", "solvitaire-strict"): [4, 18, 79, 363],
    ("endgame", "loose"): [9, 58, 327, 1641],
}


def sizes(root, branches, depth):
    layer, counts = [root], []
    for _ in range(depth):
        layer = [after for position in layer for after in branches(position)]
        counts.append(len(layer))
    return counts


def by_the_kernel(state, depth):
    encoding = Encoding(state)
    game = pairs_game(encoding, LayoutGame, plays_safe=False)
    return sizes(encoding.start(game), game.moves_from, depth)


def by_the_engine(state, depth):
    def branches(position):
        return {essence(after): after for after in engine_successors(position)}.values()

    return sizes(state, branches, depth)


def by_the_spec(state, depth):
    rules = spec_rules(state.rules)

    def dealings(table):
        tables = {}
        while table.waste not in tables:
            tables[table.waste] = table
            for turn in Deal(), Redeal():
                if is_legal(rules, table, turn):
                    table = turn.after(rules, table)
                    break
        return tables

    def outline(table):
        zones = list(map(tuple, zones_of(table)))
        piles = frozenset(zones[zone] for zone in TABLEAU)
        others = (cards for zone, cards in enumerate(zones) if zone not in TABLEAU)
        return piles, *others, frozenset(dealings(table)) - {0}

    def branches(table):
        results = [
            move.after(rules, dealt)
            for waste, dealt in dealings(table).items()
            for move in card_moves(dealt)
            if (dealt is table or (waste and move.card == dealt.at(TALON, waste - 1)))
            and is_legal(rules, dealt, move)
        ]
        return {outline(after): after for after in results}.values()

    return sizes(spec_table(state), branches, depth)


@pytest.mark.parametrize(("name", "rules"), SIZES)
@pytest.mark.parametrize(
    ("count", "depth"),
    [
        (by_the_kernel, 4),
        (by_the_engine, 3),
        (by_the_spec, 2),
        pytest.param(by_the_engine, 4, marks=pytest.mark.slow),
        pytest.param(by_the_spec, 3, marks=pytest.mark.slow),
    ],
)
def test_the_move_tree_has_its_pinned_size(name, rules, count, depth):
    assert count(start(name, RULES[rules]), depth) == SIZES[name, rules][:depth]
