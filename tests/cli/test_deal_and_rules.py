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
    heads = [above for above, row in pairwise(rows) if row[:1] == ["draw"] and above][:4]
    assert [name for head in heads for name in head] == list(canfield.PRESETS)
    assert ["autofill", "no", "no", "yes", "yes"] in rows
    assert ["fixed-base", "dealt", "dealt", "2", "dealt"] in rows


def test_rules_as_json_rebuild_the_presets(shell):
    listed = shell("cardproof rules --json").json
    assert {name: canfield.Rules(**fields) for name, fields in listed.items()} == canfield.PRESETS


@pytest.mark.parametrize(
    ("flags", "preset"),
    [
        ("--rules casino --passes 3 --build suit --fixed-base two", "storehouse"),
        ("--rules rainbow --piles 3 --reserve-size 12", "chameleon"),
        ("--rules storehouse --build alternate --fixed-base none", "rainfall"),
    ],
)
def test_flags_make_one_relative_of_another(shell, flags, preset):
    printed = shell(f"cardproof deal --pysol 24 {flags}").out
    assert canfield.loads(printed, rules=preset) == canfield.deal(pysol=24, rules=preset)


@pytest.mark.parametrize(
    ("flag", "choices"),
    [("--passes 0", "1 to 9 or unlimited"), ("--fixed-base X", "A to K or dealt")],
)
def test_a_value_outside_the_family_is_refused_with_the_choices(shell, flag, choices):
    ended = shell(f"cardproof deal --seed 1 {flag}")
    assert ended.status == 2 and f"is not {choices}" in ended.err
