import io
import json
import subprocess
import sys
import tracemalloc
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardproof import advise, canfield, solve, testing
from cardproof.batch import answers as batch_answers
from cardproof.batch.lines import read_lines
from cardproof.batch.request import Defaults
from support import laid_out

DEFAULTS = Defaults(canfield.PRESETS["antic"], canfield.PRESETS["pysol"], 60, 256)
MEGABYTE = 2**20
LEGAL = b'{"do": "legal", "seed": 1}'
POSITION = json.loads(canfield.dumps(canfield.deal(seed=1)))
CARELESS = ["5D>F", "deal", "deal", "deal", "7D>T3", "deal", "7C>T2", "deal", "5H>F"]


def ask(request):
    line = request if isinstance(request, bytes) else json.dumps(request).encode()
    reply = batch_answers.reply(DEFAULTS, 1, line)
    return json.loads(json.dumps(reply, allow_nan=False))


@pytest.fixture
def answers(shell):
    def run(content, *flags):
        ended = shell("cardproof batch", *flags, stdin=content)
        assert (ended.status, ended.err) == (0, "")
        return [json.loads(line) for line in ended.out.splitlines()]

    return run


def untimed(report):
    return {key: value for key, value in report.items() if key != "seconds"}


@pytest.mark.parametrize(
    ("fields", "flags", "stdin"),
    [
        ({"seed": 1}, "--seed 1", ""),
        ({"pysol": "#6", "short": False}, "--pysol 6 --no-short", ""),
        ({"position": POSITION, "short": False}, "--file - --no-short", json.dumps(POSITION)),
        (
            {"seed": 5, "rules": "solvitaire", "best": True},
            "--seed 5 --rules solvitaire --best",
            "",
        ),
        (
            {"seed": 7, "rules": "solvitaire", "moves": CARELESS, "review": True},
            "--seed 7 --rules solvitaire --after -",
            ", ".join(CARELESS),
        ),
    ],
)
def test_solve_answers_as_the_command_does(shell, fields, flags, stdin):
    report = shell(f"canfield-solve --json {flags}", stdin=stdin).json
    assert untimed(ask(fields | {"memory_limit": 2048})) == untimed(report)


def test_moves_are_played_before_solving():
    game = {"seed": 7, "rules": "solvitaire", "short": False}
    assert ask(game | {"moves": CARELESS[:6]})["verdict"] == "winnable"
    assert ask(game | {"moves": CARELESS})["verdict"] == "unwinnable"


@given(testing.states(rules=testing.rules(family=True)), st.data())
def test_legal_follows_the_engine_under_any_rules(state, data):
    fields = {name: getattr(state.rules, name) for name in canfield.rules.FIELDS}
    request = {"do": "legal", "position": json.loads(canfield.dumps(state)), "rules": fields}
    moves = []
    while len(moves) < 5 and state.legal_moves():
        moves.append(str(data.draw(st.sampled_from(state.legal_moves()))))
        state = state.apply(moves[-1])
    reply = ask(request | {"moves": moves})
    assert reply["legal_moves"] == list(map(str, state.legal_moves()))
    assert canfield.loads(json.dumps(reply["position"]), rules=state.rules) == state


@pytest.mark.parametrize("rules", canfield.PRESETS)
def test_each_preset_is_answered_as_the_commands_answer(shell, rules):
    request = {"seed": 2, "rules": rules, "time_limit": 0.05}
    state = canfield.deal(seed=2, rules=rules)
    assert ask(request | {"do": "legal"})["legal_moves"] == list(map(str, state.legal_moves()))
    for task, flags in ("solve", "--time-limit 0.05"), ("advise", ""):
        reply = ask(request | {"do": task})
        ended = shell(f"cardproof {task} --seed 2 --rules {rules} --json {flags}")
        if ended.status == 2:
            assert ended.err.endswith(f"error: {reply['error']}\n")
        else:
            assert (reply["rules"], reply["position"]) == (rules, ended.json["position"])


def test_advice_sees_only_what_a_player_has_seen_and_its_position_can_be_sent_back():
    view = canfield.View.of(canfield.deal(seed=1), ["deal"])
    reply = ask({"do": "advise", "seed": 1, "moves": ["deal"]})
    assert reply["moves"] == list(map(str, advise(view).moves))
    assert reply["position"]["stock"] == ["??"] * 31
    seen = {"position": reply["position"]}
    assert ask(seen | {"do": "advise"}) == reply
    assert ask(seen | {"do": "legal"})["legal_moves"] == list(map(str, view.legal_moves()))
    assert "turns up a card" in ask(seen | {"do": "legal", "moves": ["deal"]})["error"]
    assert "unseen cards" in ask(seen)["error"]
    whole = {"do": "advise", "position": POSITION}
    assert "??" in ask(whole)["position"]["stock"]
    assert ask(whole | {"as_seen": True})["position"] == POSITION


@pytest.mark.parametrize("name", [0, None, "", "é\ud800\n", [1, {"a": 2.5}], 2**80, False])
def test_an_answer_or_an_error_repeats_the_id(name):
    for reply in ask({"id": name, "do": "legal", "seed": 1}), ask({"id": name, "seed": -1}):
        assert (reply["id"], type(reply["id"])) == (name, type(name))
    assert "id" not in ask(LEGAL)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (b"", "the line is blank"),
        (b'{"seed": 1', "not valid JSON at character 11"),
        (b'{"seed": 1} {"seed": 2}', "one object on one line"),
        (b'{"id": "\xff"}', "byte 9 of the line is not UTF-8"),
        (LEGAL.decode().encode("utf-16"), "send UTF-8"),
        pytest.param(b"[" * 100_000, "nested more than 20 deep", id="unclosed"),
        (b'{"id": ' + b"[" * 20 + b"]" * 20 + b"}", "nested more than 20 deep"),
        pytest.param(b'{"seed": ' + b"9" * 5000 + b"}", "is too large", id="digits"),
        (b'{"id": 1e999}', "is too large"),
        (b'{"id": NaN}', "NaN is not a JSON number"),
        (b'{"seed": 1, "seed": 2}', '"seed" is given more than once'),
        ([1], "a request is a JSON object"),
        ({}, 'needs one of "seed"'),
        ({"seed": 1, "pysol": 1}, 'not "seed" and "pysol"'),
        ({"seed": 1, "time-limit": 1}, 'did you mean "time_limit"?'),
        ({"seed": 1, "certificate": "a"}, 'unknown key "certificate"; the keys are id, do'),
        ({"seed": True}, '"seed" must be a whole number, not true'),
        ({"seed": "1"}, '"seed" must be a whole number, not "1"'),
        ({"seed": 2**32}, "from 0 to 4294967295"),
        ({"seed": 1, "do": ["legal"]}, '"do" must be "solve", "legal", "advise" or "grade"'),
        ({"seed": 1, "do": "legal", "best": True}, '"best" goes with "do": "solve"'),
        ({"seed": 1, "do": "advise", "effort": 0}, "from 1 to 10"),
        ({"seed": 1, "do": "advise", "as_seen": True}, 'needs a "position"'),
        ({"seed": 1, "do": "legal", "time_limit": 0}, "must be a positive number"),
        ({"seed": 1, "rules": "klondike"}, "the presets are antic"),
        ({"seed": 1, "rules": {"draws": 1}}, 'unknown rule "draws"; did you mean "draw"?'),
        ({"seed": 1, "rules": {"draw": True}}, '"draw" is one of 1, 2, 3, not true'),
        ({"seed": 1, "moves": "deal"}, '"moves" must be a list'),
        ({"seed": 1, "moves": ["deal", None]}, "move 2: a move is a string, not null"),
        ({"seed": 1, "moves": ["deal x3"]}, "move 1: 'deal x3' is not a move"),
        ({"seed": 1, "moves": ["deal", "redeal"]}, "move 2: cannot play redeal"),
        ({"position": POSITION | {"rules": "pysol"}}, 'unknown position key "rules"'),
        ({"position": POSITION | {"stock": []}}, "18 cards where 52 are needed"),
    ],
)
def test_a_bad_request_gets_its_cause(bad, cause):
    reply = ask(bad)
    assert cause in reply["error"]
    assert set(reply) == {"error", "line"}


_ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["", "7H", "??"]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["draw", "stock"]), inner),
    max_leaves=4,
)


@given(_ANY_JSON)
def test_no_value_under_any_key_is_an_internal_error(value):
    good = {"do": "legal", "position": POSITION}
    requests = [good | {key: value} for key in ("id", "do", "position", "rules", "moves")]
    requests += [{"do": "legal", key: value} for key in ("seed", "pysol")]
    requests += [good | {"position": POSITION | {key: value}} for key in (*POSITION, "redeals")]
    for request in requests:
        assert "internal" not in ask(request).get("error", "")


def test_a_position_may_be_spelled_as_in_any_position_file():
    state = canfield.deal(seed=1).apply("JH>F")
    plain = json.loads(canfield.dumps(state))
    loose = plain | {"waste": "", "stock": ", ".join(plain["stock"]).lower()}
    for rules in "antic", "pysol":
        replies = [
            ask({"do": "legal", "position": each, "rules": rules}) for each in (plain, loose)
        ]
        read = canfield.loads(json.dumps(plain), rules=rules)
        assert replies[0] == replies[1]
        assert replies[0]["position"] == json.loads(canfield.dumps(read))


def test_every_line_gets_one_answer_whatever_its_ending(answers):
    line = LEGAL.decode()
    replies = answers(f"\ufeff{line}\r\n\r\n{line}\nnonsense\n{line}")
    assert [reply.get("line") for reply in replies] == [None, 2, None, 4, None]
    assert replies[0] == replies[2] == replies[4] == ask(LEGAL)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("excess", [0, 1, 2, 3, MEGABYTE + 3, MEGABYTE + 4])
def test_a_line_past_a_megabyte_is_refused_and_the_next_is_answered(answers, excess, ending):
    long, after = answers(LEGAL.decode().ljust(MEGABYTE + excess) + ending + LEGAL.decode())
    too_long = {"error": "the line is longer than the limit of 1 MB", "line": 1}
    assert (long, after) == (too_long if excess else ask(LEGAL), ask(LEGAL))


def test_a_huge_line_is_answered_before_its_end_and_skipped_in_constant_memory():
    class Huge(io.RawIOBase):
        sent = 0

        def readable(self):
            return True

        def readinto(self, buffer):
            data = b"x" * len(buffer) if self.sent < 40 * MEGABYTE else b"\nnext\n"
            buffer[: len(data)] = data
            self.sent += len(data)
            return len(data)

    source = Huge()
    lines = read_lines(io.BufferedReader(source))
    tracemalloc.start()
    try:
        assert len(next(lines)) > MEGABYTE and source.sent < 2 * MEGABYTE
        assert list(islice(lines, 1)) == [b"next"]
        assert tracemalloc.get_traced_memory()[1] < 5 * MEGABYTE
    finally:
        tracemalloc.stop()


def test_flags_are_the_defaults_of_requests(answers, shell, monkeypatch):
    calls = []

    def spy(state, *, time_limit, memory_limit, **_):
        calls.append((state.rules.name, time_limit, memory_limit))
        return solve(state, time_limit=1e-9)

    monkeypatch.setattr(batch_answers, "solve", spy)
    own = {"seed": 1, "rules": "antic", "time_limit": 2.5, "memory_limit": None}
    lines = f'{{"seed": 1}}\n{json.dumps(own)}\n{{"pysol": 1, "memory_limit": 9}}\n'
    answers(lines, "--rules", "solvitaire", "--time-limit", 7, "--memory-limit", 99)
    assert calls == [("solvitaire", 7, 99), ("antic", 2.5, 99), ("solvitaire", 7, 9)]
    assert shell("cardproof batch --time-limit 0").status == 2


def test_a_fault_of_ours_costs_only_its_line(answers, monkeypatch):
    monkeypatch.setattr(batch_answers, "solve", lambda state, **options: 1 / 0)
    failed, after = answers(f'{{"id": 4, "seed": 1}}\n{LEGAL.decode()}\n')
    assert failed["id"] == 4 and "internal error" in failed["error"]
    assert after == ask(LEGAL)


def test_an_open_pipe_is_answered_line_by_line_until_its_reader_goes():
    program = "from cardproof.cli.main import cardproof; cardproof()"
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", program, "batch"], bufsize=0, **pipes) as process:
        for line in LEGAL, b"\xff", LEGAL:
            process.stdin.write(line + b"\n")
            assert json.loads(process.stdout.readline()).keys() == ask(line).keys()
        process.stdout.close()
        process.stdin.write(LEGAL + b"\n")
        assert (process.wait(60), process.stderr.read()) == (141, b"")


def test_null_redeals_are_none_made():
    assert untimed(ask({"position": POSITION | {"redeals": None}})) == untimed(
        ask({"position": POSITION})
    )


def answer_to(shell, **request):
    return shell("cardproof batch", stdin=json.dumps(request)).json


def test_a_grade_is_that_of_the_deal_command(shell):
    for seed in 1, 5:
        due = shell(f"cardproof deal --seed {seed} --rules solvitaire --grade --json").json["grade"]
        assert answer_to(shell, do="grade", seed=seed, rules="solvitaire")["grade"] == due


@pytest.mark.parametrize(
    ("piles", "reserve", "flags"),
    [
        (("", "", "", ""), "", (True, False, False)),
        (("9C", "9S", "7C", "7S"), "6C 6S 8C 8S", (False, True, True)),
        (("9C", "9S", "7C", "KH"), "6C 6S 7S 8C 8S", (False, False, False)),
    ],
)
def test_legal_says_when_a_game_is_over(shell, piles, reserve, flags):
    state = laid_out.position(*piles, reserve=reserve)
    state = state if reserve else canfield.State(foundations=state.foundations, tableau=[""] * 4)
    answer = answer_to(shell, do="legal", position=json.loads(canfield.dumps(state)))
    assert (answer["is_won"], answer["is_stuck"], answer["only_pointless_moves"]) == flags
    assert answer["is_stuck"] == state.is_stuck


def test_with_the_stock_seen_the_advice_is_that_after_a_pass(shell):
    position = answer_to(shell, do="legal", seed=2)["position"]
    after_a_pass = answer_to(shell, do="advise", seed=2, moves=["deal"] * 12 + ["redeal"])
    assert answer_to(shell, do="advise", position=position, seen="stock") == after_a_pass
    position["reserve"][0] = "??"
    assert answer_to(shell, do="advise", position=position, seen="stock") == after_a_pass
    position["stock"][0] = "??"
    assert (
        "needs every card"
        in answer_to(shell, do="advise", position=position, seen="stock")["error"]
    )
    assert "must be" in answer_to(shell, do="advise", seed=2, seen="reserve")["error"]
