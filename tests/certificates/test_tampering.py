"""What the checker must not accept."""

import json
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardproof import CardproofError, Verdict, canfield, check, solve
from cardproof.certificate.claims import WIN_THEOREM
from cardproof.certificate.header import MOST_POSITIONS
from cardproof.certificate.reductions import BUILT_IN, Reduction
from support.exploring import start_record
from support.forging import (
    FIXTURES,
    LOSS_THEOREM,
    LOSSES,
    WIN,
    WITHIN_A_BUDGET,
    about,
    forged,
    one_set,
    opened,
)

every_loss = pytest.mark.parametrize("loss", LOSSES, ids=lambda path: path.stem)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("tampering") / "forged.cert"


def outcome(path, content):
    path.write_bytes(content)
    try:
        return check(path).holds
    except CardproofError:
        return "refused"


def test_the_version_1_fixtures_hold_and_use_every_reduction(path):
    assert (check(WIN).holds, check(WIN).verdict) == (True, "winnable")
    findings = [check(loss) for loss in LOSSES]
    assert all(found.holds and found.verdict == "unwinnable" for found in findings)
    assert len({name for found in findings for name in found.reductions}) == 8
    assert all(check(forged(path, *opened(loss))) for loss in LOSSES)


@every_loss
def test_a_loss_without_a_needed_position_does_not_hold(loss, path):
    header, records = opened(loss)
    cards = {(*record[:3], record[3] % 2**32) for record in records}
    assert len(cards) > 10
    reasons = set()
    for removed in cards:
        rest = [record for record in records if (*record[:3], record[3] % 2**32) != removed]
        found = check(forged(path, header, rest))
        assert not found.holds
        reasons.add(found.reason)
    assert reasons == {"a move leads out of its set", "its set does not have the starting position"}


def test_the_same_cards_with_less_in_reach_do_not_stand_in(path):
    header, records = opened(FIXTURES / "v1-loss-layout.cert")
    undealt = [(*record[:3], record[3] % 2**32) for record in records]
    assert check(forged(path, header, undealt)).reason == "a move leads out of its set"


def test_a_win_with_a_move_changed_or_dropped_does_not_hold(path):
    header, _ = opened(WIN)
    moves = header["moves"]
    for index, move in enumerate(moves):
        other = "deal" if ">" in move else "AS>F"
        if move.endswith(">F") or ">" not in move:
            assert not check(
                forged(path, header, moves=[*moves[:index], other, *moves[index + 1 :]])
            )
    found = check(forged(path, header, moves=["redeal", *moves]))
    assert found.reason.startswith("move 1 is illegal: cannot play redeal")
    assert "only 51 of the 52" in check(forged(path, header, moves=moves[:-1])).reason


@pytest.mark.parametrize("whole", [WIN, *LOSSES], ids=lambda path: path.stem)
def test_a_certificate_that_is_cut_off_or_added_to_does_not_hold(whole, path):
    content = whole.read_bytes()
    line_end = content.index(b"\n")
    for length in *range(40, len(content), 37), line_end, *range(len(content) - 6, len(content)):
        assert outcome(path, content[:length]) is False
    assert outcome(path, content + b"x") is False


@every_loss
def test_a_loss_attached_to_a_winnable_deal_does_not_hold(loss, path):
    header, records = opened(loss)
    header["reductions"].pop("digging", None)  # it would be refused with redeals
    winnable = check(WIN).state
    assert not check(forged(path, header, records, **about(winnable)))
    assert not check(forged(path, header, [], **about(winnable)))


def test_a_loss_does_not_carry_over_to_rules_under_which_the_deal_is_won(path):
    tried = 0
    for seed in range(1, 40):
        strict = canfield.deal(seed=seed, rules="solvitaire-strict")
        easy = canfield.deal(seed=seed, rules="antic")
        if (
            solve(strict, **WITHIN_A_BUDGET, certificate=path).verdict is Verdict.UNWINNABLE
            and solve(easy, **WITHIN_A_BUDGET).verdict is Verdict.WINNABLE
        ):
            assert not check(forged(path, *opened(path), **about(easy)))
            if (tried := tried + 1) == 3:
                break
    assert tried == 3


@pytest.mark.parametrize("name", ["reach", "safe-moves", "twins", "at-hand", "digging"])
def test_only_the_named_reductions_are_used(name, path):
    reliant = []
    for header, records in map(opened, LOSSES):
        if header["reductions"].pop(name, None):
            if name == "at-hand":
                del header["dealt"]
            reliant.append(not check(forged(path, header, records)))
    assert any(reliant)


def test_digging_with_redeals_or_cards_at_hand_does_not_hold(path):
    header, records = opened(FIXTURES / "v1-loss-layout-digging.cert")
    at_hand = {"reductions": header["reductions"] | {"at-hand": 1}, "dealt": 34}
    assert (
        "digging cannot go with at-hand" in check(forged(path, header, records, **at_hand)).reason
    )
    with pytest.raises(CardproofError, match="not support passes=None"):
        check(forged(path, header, records, rules=header["rules"] | {"passes": None}))


def test_a_loss_relabelled_with_digging_does_not_pass_for_a_winnable_deal(path):
    header, records = opened(FIXTURES / "v1-loss-layout-digging.cert")
    deals = (canfield.deal(seed=seed, rules="antic-draw1") for seed in range(1, 100))
    winnable = (
        deal for deal in deals if solve(deal, **WITHIN_A_BUDGET).verdict is Verdict.WINNABLE
    )
    reductions = BUILT_IN | {Reduction.DIGGING}
    header["reductions"] = dict.fromkeys(reductions, 1)
    for state in next(winnable), next(winnable):
        start = start_record(one_set(state, reductions))
        assert not check(forged(path, header, [start, *records], **about(state)))
        found = check(forged(path, header, [start], **about(state)))
        assert found.reason == "a move leads out of its set"


def test_a_closed_set_with_a_win_in_it_does_not_hold(path):
    header, records = opened(LOSSES[0])
    won = (0, 2**52 - 1, 0, 0)
    assert check(forged(path, header, [*records, won])).reason == "its set has a won position"


def test_an_empty_reserve_is_a_win_where_the_certificate_says_so(path):
    stuck = canfield.State(
        foundations=[" ".join(rank + suit for rank in "A23456789") for suit in "CHSD"],
        tableau=["KC", "KS", "JC", "JS"],
        waste="TC TS QC QS TH TD QH QD JH JD KH KD",
        rules=canfield.Rules(passes=1, build_on_base=False),
    )
    assert solve(stuck, certificate=path).verdict is Verdict.UNWINNABLE and check(path)
    header, records = opened(path)
    header["reductions"]["empty-reserve"] = 1
    assert check(forged(path, header, records)).reason == "its set has a won position"


@every_loss
def test_a_malformed_record_does_not_hold(loss, path):
    header, records = opened(loss)
    tableau, founded, bottoms, rest = records[0]
    for record in (
        (tableau | 1 << 52, founded, bottoms, rest),
        (tableau | founded, founded, bottoms, rest),
        (0, 1 << 12, 0, 0),
        (tableau, founded, bottoms | founded, rest),
        (31 << 8, 1, 31 << 8, 0),
        (tableau, founded, bottoms, rest | 1 << 26),
        (tableau, founded, bottoms, rest | 2**26 - 1),
        (tableau, founded, bottoms, rest | 64 << 32),
        (2**64 - 1,) * 4,
    ):
        assert "not a position" in check(forged(path, header, [*records, record])).reason


@given(st.sampled_from(LOSSES), st.data())
def test_changed_records_never_prove_a_winnable_position_lost(path, loss, data):
    header, records = opened(loss)
    for _ in range(data.draw(st.integers(1, 4))):
        record = list(data.draw(st.sampled_from(records)))
        for word in data.draw(st.sets(st.integers(0, 3), min_size=1)):
            record[word] ^= 1 << data.draw(st.integers(0, 51))
        records.append(record)
    assert check(forged(path, header, records)).verdict == "unwinnable"
    header["reductions"].pop("digging", None)
    assert not check(forged(path, header, records, **about(check(WIN).state)))


@given(st.sampled_from(LOSSES), st.data())
def test_a_changed_byte_among_the_positions_is_noticed(path, loss, data):
    content = bytearray(loss.read_bytes())
    content[data.draw(st.integers(content.index(b"\n"), len(content) - 1))] ^= 0xFF
    assert outcome(path, content) is False


_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner),
    max_leaves=4,
)


@given(st.sampled_from([WIN, *LOSSES]), _JSON, st.data())
def test_any_value_in_the_header_gets_an_answer_or_a_refusal(path, whole, value, data):
    line, _, packed = whole.read_bytes().partition(b"\n")
    header = json.loads(line)
    part = data.draw(st.sampled_from([header, header["rules"], header["position"]]))
    part[data.draw(st.sampled_from(list(part)))] = value
    if outcome(path, json.dumps(header).encode() + b"\n" + packed) is True:
        found = check(path)
        assert solve(found.state).verdict == found.verdict


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"verdict": "unknown"}, "must be winnable or unwinnable"),
        ({"verdict": "winnable"}, "does not belong"),
        ({"reductions": {"reach": 1}}, "must name pile-symmetry and stock-closure"),
        ({"reductions": {"pile-symmetry": 1, "stock-closure": 1}, "dealt": 0}, "needs the reduc"),
        ({"positions": 1}, "more positions than"),
        ({"positions": 10**6}, "fewer positions than"),
        ({"positions": -1}, "whole number"),
        ({"rules": []}, "the rules must be"),
    ],
)
def test_a_wrong_header_does_not_hold(path, changes, words):
    found = check(forged(path, *opened(LOSSES[0]), **changes))
    assert not found and words in found.reason


def test_an_impossible_position_or_a_repeated_key_does_not_hold(path):
    header, records = opened(LOSSES[0])
    header["position"]["reserve"][0] = header["position"]["reserve"][1]
    assert "repeated" in check(forged(path, header, records)).reason
    assert outcome(path, WIN.read_bytes().replace(b"{", b'{"verdict": "unwinnable", ', 1)) is False


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"version": 99, "rules": None}, "format version 99"),
        ({"format": "another"}, "not a cardproof certificate"),
        ({"reductions": {"magic": 1}}, "unknown reduction 'magic'"),
        ({"reductions": {"twins": 2}}, "unknown version 2 of twins"),
        ({"positions": MOST_POSITIONS + 1}, "more than the limit"),
        ({"padding": "x" * 2**20}, "header is larger than the limit"),
    ],
)
def test_what_cannot_be_judged_is_refused(path, changes, words):
    with pytest.raises(CardproofError, match=words):
        check(forged(path, *opened(LOSSES[0]), **changes))


def test_a_stream_far_beyond_its_stated_size_is_refused(path):
    line = LOSSES[0].read_bytes().partition(b"\n")[0] + b"\n"
    empty_blocks = b"\x78\x01" + b"\0\0\0\xff\xff" * 500_000
    for stream, words in (zlib.compress(bytes(2**24)), "unpacks to"), (empty_blocks, "far larger"):
        path.write_bytes(line + stream)
        with pytest.raises(CardproofError, match=words):
            check(path)


def test_a_win_survives_being_saved_by_an_editor(path):
    text = json.dumps(opened(WIN)[0], indent=2, sort_keys=True) + "\n"
    assert outcome(path, text.replace("\n", "\r\n").encode("utf-8-sig")) is True


@pytest.mark.parametrize("false", sorted(FIXTURES.glob("false-loss-*.cert")), ids=lambda p: p.stem)
def test_a_loss_that_a_slightly_wrong_checker_accepts_does_not_hold(false):
    found = check(false)
    assert (found.holds, found.theorem) == (False, None)
    assert solve(found.state).verdict is Verdict.WINNABLE


def test_every_certificate_has_a_theorem():
    assert (check(WIN).theorem, check(WIN).at_most) == (WIN_THEOREM, 52)
    for found in map(check, LOSSES):
        assert (found.theorem, found.at_most) == (LOSS_THEOREM, 51)


@pytest.mark.parametrize("payout", sorted(FIXTURES.glob("v2-*.cert")), ids=lambda path: path.stem)
def test_a_payout_cannot_be_understated_or_overstated(payout, path):
    header, records = opened(payout)
    found = check(payout)
    assert found.holds and found.at_most == header["at_most"] < 51
    lower = {"at_most": solve(found.state, best=True).foundation_cards - 1, "moves": []}
    assert "cards up" in check(forged(path, header, records, **lower)).reason
    if moves := header["moves"]:
        assert "only" in check(forged(path, header, records, at_most=found.at_most + 1)).reason
        assert "illegal" in check(forged(path, header, records, moves=moves[-1:] + moves)).reason


@pytest.mark.parametrize("error", [TimeoutError(), OSError("mine"), MemoryError(), ValueError()])
@pytest.mark.parametrize("at_the_end", [False, True])
@every_loss
def test_an_exception_from_progress_passes_through_unchanged(loss, at_the_end, error):
    shares = []
    check(loss, progress=shares.append)
    calls = iter(range(len(shares) - 1 if at_the_end else 0, -1, -1))

    def cancel(share):
        if not next(calls):
            raise error

    with pytest.raises(type(error)) as raised:
        check(loss, progress=cancel)
    assert raised.value is error
