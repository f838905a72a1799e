"""The suits checker accepts the fixtures, and nothing that is cut, changed or misnamed."""

from dataclasses import replace
from random import Random

import pytest

from cardproof import CardproofError, check, solve
from cardproof.certificate.claims import WIN_THEOREM
from support.forging import FAMILY_THEOREM, FIXTURES, LOSS_THEOREM, about, forged, opened
from support.positions import NEEDS_TAKE_BACK, sweeps

EXACT, COUNTED, PAYOUT = LOSSES = [
    FIXTURES / f"family-v3-{name}.cert" for name in ("exact", "counted", "payout")
]


@pytest.mark.parametrize(
    ("name", "theorem"),
    [
        ("exact", FAMILY_THEOREM),
        ("counted", FAMILY_THEOREM),
        ("twins", FAMILY_THEOREM),
        ("take-back", FAMILY_THEOREM),
        ("payout", FAMILY_THEOREM),
        ("looser", LOSS_THEOREM),
        ("win", WIN_THEOREM),
    ],
)
def test_a_stored_certificate_holds(name, theorem):
    finding = check(FIXTURES / f"family-v3-{name}.cert")
    assert finding.holds and finding.theorem == theorem


@pytest.mark.parametrize("path", LOSSES, ids=lambda path: path.stem)
def test_a_set_that_lacks_some_records_does_not_hold(path, tmp_path):
    header, records = opened(path)
    kinds = {record[3] >> 16 for record in records}
    for kind in kinds:
        some = Random(kind).sample([each for each in records if each[3] >> 16 == kind], 1)
        finding = check(forged(tmp_path / "cut", header, [r for r in records if r not in some]))
        assert not finding.holds and finding.theorem is None
    assert "starting position" in check(forged(tmp_path / "empty", header, [])).reason


@pytest.mark.parametrize(
    "looser", [{"passes": None}, {"build": "any"}, {"autofill": False}], ids=str
)
def test_a_loss_does_not_carry_over_to_rules_that_allow_more(looser, tmp_path):
    header, records = opened(EXACT)
    state = check(EXACT).state
    other = state.with_rules(replace(state.rules, **looser))
    assert not check(forged(tmp_path / "moved", header, records, **about(other)))


def test_a_set_without_the_cards_that_come_back_does_not_hold(tmp_path):
    """The position is lost only if none does."""
    plain, kept_up = tmp_path / "plain", NEEDS_TAKE_BACK.with_rules("any-run")
    solve(kept_up.with_rules(replace(kept_up.rules, reserve_size=7)), certificate=plain)
    header, records = opened(plain)
    assert header["game"] == "family" and check(plain).holds
    finding = check(forged(tmp_path / "moved", header, records, **about(NEEDS_TAKE_BACK)))
    assert finding.reason == "a move leads out of its set"


def test_twins_are_counted_only_where_named_and_where_piles_alternate(tmp_path):
    header, records = opened(FIXTURES / "family-v3-twins.cert")
    with pytest.raises(CardproofError, match="do not support build"):
        check(forged(tmp_path / "any", header, records, rules=header["rules"] | {"build": "any"}))
    del header["reductions"]["twin-counting"]
    assert "games that it names" in check(forged(tmp_path / "unnamed", header, records)).reason


def test_a_payout_cannot_be_lowered(tmp_path):
    header, records = opened(PAYOUT)
    lower = header["at_most"] - 1
    finding = check(forged(tmp_path / "lower", header, records, at_most=lower, moves=[]))
    assert not finding.holds


@sweeps(60)
def test_no_changed_records_prove_a_winnable_position_lost(tmp_path_factory, rng):
    header, records = opened(COUNTED)
    for _ in range(rng.randint(0, 6)):
        record = list(rng.choice(records))
        record[rng.randrange(4)] ^= 1 << rng.randrange(52)
        records.append(tuple(record))
    state = check(COUNTED).state
    easier = state.with_rules(replace(state.rules, passes=None))
    assert solve(easier).verdict == "winnable"
    path = tmp_path_factory.mktemp("changed") / "c"
    assert not check(forged(path, header, records, **about(easier)))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"at_most": 40, "moves": []}, "rank-digging cannot bound a payout"),
        ({"at_most": 40}, "needs a list of moves"),
        (
            {"reductions": {"pile-symmetry": 1, "stock-closure": 1, "reach": 1}},
            "games that it names",
        ),
        ({"reductions": {"counting": 1}}, "must name"),
        ({"dealt": 3}, "needs the reduction at-hand"),
    ],
)
def test_a_wrong_header_does_not_hold(changes, words, tmp_path):
    header, records = opened(COUNTED)
    finding = check(forged(tmp_path / "wrong", header, records, **changes))
    assert not finding.holds and words in finding.reason


@pytest.mark.parametrize("changes", [{"game": "spider"}, {"reductions": {"twins": 1}}])
def test_an_unknown_game_or_reduction_needs_an_upgrade(changes, tmp_path):
    with pytest.raises(CardproofError, match="upgrade cardproof"):
        check(forged(tmp_path / "newer", *opened(COUNTED), **changes))


def test_the_twin_checker_refuses_rules_that_its_theorem_lacks(tmp_path):
    header, records = opened(FIXTURES / "family-v3-looser.cert")
    with pytest.raises(CardproofError, match="do not support"):
        check(forged(tmp_path / "any", header, records, rules=header["rules"] | {"build": "any"}))
