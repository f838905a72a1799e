"""The certificates that the solver writes after looking ahead, with any rules and any room."""

from collections import Counter
from contextlib import suppress

import pytest

from cardproof import check
from cardproof.canfield import deal
from cardproof.certificate.header import parse_header
from cardproof.solver.limits import OutOfMemory
from cardproof.solver.pairs import packing
from cardproof.solver.search import levels, runs, tables
from cardproof.solver.search.packing import MOST_RESULTS
from support.forging import LOSS_THEOREM
from support.positions import sweeps
from support.rule_sets import ORIGINAL_RULES
from support.searching import TooLarge, solve_within

_BUDGET = 6000


@pytest.fixture(scope="module", autouse=True)
def hasty_and_cramped():
    """Small losses look ahead too, and every table fills after a few positions."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runs, "SLICE", 16)
        slots = MOST_RESULTS * 7 // 5
        patch.setattr(tables, "_FIRST_BYTES", 8 * packing.SLOT_WORDS * slots)
        yield


def checked_loss(rng, rules, path):
    """The sizes of the sets that show some deal to be lost, or None."""
    state = deal(seed=rng.getrandbits(31), rules=rules)
    with suppress(TooLarge):
        result = solve_within(state, _BUDGET, certificate=path)
        if result.verdict == "unwinnable":
            found = check(path)
            assert (found.holds, found.theorem, found.state) == (True, LOSS_THEOREM, state), found
            return [level.positions for level in parse_header(path.read_bytes())[0].levels]
    return None


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("sets") / "loss.cert"


@pytest.mark.parametrize("room", ["enough", "no level can grow", "some levels cannot be made"])
@sweeps(1)
def test_every_loss_holds_under_the_theorem(room, path, rng):
    met, events, several = set(), Counter(), set()

    def counted(make, *, fails):
        def make_or_fail(*arguments, **options):
            if fails():
                met.add("refused")
                raise OutOfMemory
            met.add(make.__name__)
            return make(*arguments, **options)

        return make_or_fail

    growing = counted(tables.grown, fails=lambda: room == "no level can grow")
    making = counted(tables.new_table, fails=lambda: "made" in room and rng.random() < 0.5)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(levels, "grown", growing)
        patch.setattr(levels, "new_table", making)
        for rules in rng.sample(ORIGINAL_RULES, len(ORIGINAL_RULES)) * 3:
            met.clear()
            if (sizes := checked_loss(rng, rules, path)) and any(sizes[1:]):
                several.add(rules)
                events.update(met)
    assert len(several) >= 15
    assert events["grown" if room == "enough" else "refused"] >= 4
