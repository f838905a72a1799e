from itertools import pairwise

import pytest

from cardproof import canfield


@pytest.mark.parametrize("form", ["", "--json"])
@pytest.mark.parametrize(
    ("source", "state"),
    [("--seed 0", canfield.deal(seed=0)), ("--pysol ms7", canfield.deal(pysol="ms7"))],
    ids=["seed", "pysol"],
)
def test_a_printed_deal_reads_back(shell, source, state, form):
    ended = shell(f"cardproof deal {source} {form}")
    assert ended.status == 0
    assert canfield.loads(ended.out, rules=state.rules) == state


def test_a_printed_position_in_mid_game_reads_back(shell):
    state = canfield.deal(seed=1).apply("JH>F").apply("deal")
    assert (
        canfield.loads(shell("cardproof deal --file -", stdin=canfield.dumps(state)).out) == state
    )


def test_rules_shows_the_presets_side_by_side(shell):
    rows = [line.split() for line in shell("cardproof rules").out.splitlines()]
    heads = [above for above, row in pairwise(rows) if row[:1] == ["draw"] and above][:3]
    assert [name for head in heads for name in head] == list(canfield.PRESETS)
    assert ["autofill", "no", "no", "yes", "yes"] in rows
    assert ["fixed-base", "dealt", "dealt", "2", "dealt"] in rows


def test_rules_as_json_rebuild_the_presets(shell):
    listed = shell("cardproof rules --json").json
    assert {name: canfield.Rules(**fields) for name, fields in listed.items()} == canfield.PRESETS
