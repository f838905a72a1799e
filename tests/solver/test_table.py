"""The exhaustive search and its table, against the same game searched with a Python set."""

from collections import defaultdict
from itertools import chain

import pytest

from cardproof.certificate.records import RECORD_WORDS
from cardproof.solver.evidence import batches
from cardproof.solver.limits import Allowance
from cardproof.solver.pairs import packing
from cardproof.solver.pairs.encoding import Encoding
from cardproof.solver.pairs.games import LayoutGame, TwinGame
from cardproof.solver.search import runs, tables
from cardproof.solver.search.packing import MOST_RESULTS, WORDS
from support.positions import position, sweeps
from support.rule_sets import ORIGINAL_RULES
from support.searching import pairs_game

_MOST_POSITIONS = 600
_OUT_OF_REACH = 53
"""A goal at which no search stops."""


@pytest.fixture(scope="module", autouse=True)
def cramped():
    """The table and the stack must both grow after a few positions."""
    rows = MOST_RESULTS + 3
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runs, "_FIRST_STACK_BYTES", 8 * WORDS * rows)
        patch.setattr(tables, "_FIRST_BYTES", 8 * packing.SLOT_WORDS * (rows * 7 // 5))
        yield


@pytest.mark.parametrize("uses_reach", [True, False])
@sweeps(2)
def test_the_table_stands_for_every_position_and_no_other(uses_reach, rng):
    compared = 0
    for rules in ORIGINAL_RULES * 2:
        encoding = Encoding(position(rng, rules, rng.randint(14, 51), longest=rng.choice((1, 3))))
        kind = rng.choice((LayoutGame, LayoutGame, TwinGame))
        game = pairs_game(
            encoding, kind, goal=_OUT_OF_REACH, uses_reach=uses_reach, plays_safe=rng.random() < 0.7
        )
        if not (expected := plain_search(game, game.start)):
            continue
        stored = table_search(game)
        assert stored.keys() == expected.keys(), encoding.state
        for cards, wastes in expected.items():
            assert stored[cards] == wastes or uses_reach, encoding.state
            assert reach(game, cards, stored[cards]) == reach(game, cards, wastes), encoding.state
        compared += len(expected) > 20
    assert compared >= 15


def plain_search(game, start):
    """The waste sizes that are met with each arrangement of the cards; None if there are many."""
    wastes, waiting = defaultdict(set), [start]
    for _ in range(_MOST_POSITIONS):
        while waiting:
            *sets, details = here = waiting.pop()
            met = wastes[*sets, packing.crossed_pairs(details)]
            if (waste := packing.waste_size(details)) not in met:
                met.add(waste)
                waiting += game.moves_from(here)
                break
        else:
            return wastes
    return None


def table_search(game):
    def search():
        allowance = Allowance(float("inf"), 64, None)
        ended = yield from runs.exhaust(game, allowance)
        yield list(chain.from_iterable(batches(ended.table)))

    *_, words = search()
    wastes = defaultdict(set)
    for at in range(0, len(words), RECORD_WORDS):
        *sets, last = words[at : at + RECORD_WORDS]
        wastes[*sets, last % 2**32].add(last // 2**32)
    return wastes


def reach(game, cards, wastes):
    """The sizes that dealing can give to any of these wastes."""
    tableau, founded, *_ = cards
    talon = (game.dealt & ~(tableau | founded)).bit_count()
    starts = wastes | {0} if game.redeals else wastes
    return {talon}.union(*(range(start, talon, game.draw) for start in starts)) - {0}
