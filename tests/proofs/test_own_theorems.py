"""`cardproof-prove FILE.py`, away from the checkout."""

import json
import re
import shutil
import subprocess
import sys
from itertools import count
from pathlib import Path
from textwrap import dedent

import pytest

from cardproof import CardproofError, canfield
from cardproof.canfield.rules import FIELDS, PRESETS
from cardproof_proofs import api
from cardproof_proofs.canfield.bridge import spec_rules
from cardproof_proofs.running.discovery import select
from cardproof_proofs.running.prover import prove
from support.manual import text_of
from support.rule_sets import UNKNOWN_DRAW

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
PAGE = text_of("researchers/theorems.md")
IMPORT = "from cardproof_proofs.api import *\n"
FILE_NUMBERS = count()


def run(folder, *arguments):
    command = [Path(sys.executable).with_name("cardproof-prove"), "--jobs", "1", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.fixture
def written(tmp_path, monkeypatch):
    """The path of a new file, whose first line is the import."""
    monkeypatch.setattr(sys, "path", sys.path.copy())

    def write(source):
        (path := tmp_path / f"mine{next(FILE_NUMBERS)}.py").write_text(IMPORT + dedent(source))
        return str(path)

    return write


@pytest.fixture
def decided(written):
    def decide(parameters, claim):
        source = f"@theorem\ndef it({parameters}):\n    return Claim({claim})"
        return prove(*select([written(source)]))

    return decide


def test_a_run_warns_of_nothing_and_leaves_no_files(tmp_path):
    source = re.search(r'```python title="mine.py"\n(.*?)```', PAGE, re.S)[1]
    (tmp_path / "mine.py").write_text(source)
    done = run(tmp_path, "mine.py")
    assert (done.returncode, done.stderr) == (0, "")
    assert [path.name for path in tmp_path.iterdir()] == ["mine.py"]


def test_the_docs_name_the_whole_surface():
    assert [name for name in api.__all__ if not re.search(rf"[`@]{name}\b", PAGE)] == []


def test_the_example_is_proved_and_its_counterexample_is_real(tmp_path):
    shutil.copy(ROOT / "examples" / "own_theorems.py", tmp_path)
    done = run(tmp_path, "own_theorems.py", "canfield.stacking_is_never_mutual", "--json")
    rows = json.loads(done.stdout)["theorems"]
    assert done.returncode == 0
    assert [row["status"] for row in rows] == [
        *["proved"] * 3,
        "refuted",
        *["proved"] * (len(rows) - 4),
    ]
    shown = dict(line.split(maxsplit=1) for line in rows[3]["detail"].splitlines())
    card = shown["move"].removesuffix(">F")
    assert card in (shown[f"T{number}"] for number in range(1, 5))  # alone, so it leaves a space
    assert shown["reserve"] != "--" and "autofill=True" in shown["rules"]


def test_a_false_theorem_fails_with_its_values_and_a_print_spoils_nothing(written, tmp_path):
    (tmp_path / "beside.py").write_text("SEVEN = 7")
    path = written("""
        from beside import SEVEN
        print("hello")
        @theorem
        def sevens_are_red(card: Card, n: Int, yes: Bool):
            given = [rank(card) == SEVEN, suit(card) > 0, n == -3, yes]
            return Claim(given=given, then={"colour": is_red(card)})
        @theorem
        def left_out():
            return Claim(then=False)
    """)
    done = run(tmp_path.parent, f"{path}::sevens_are_red", "--json")
    [row] = json.loads(done.stdout)["theorems"]
    assert (done.returncode, done.stderr, row["status"]) == (1, "hello\n", "refuted")
    assert row["detail"].split() == ["colour", "card", "7S", "n", "-3", "yes", "True"]


@pytest.mark.parametrize(
    ("parameters", "claim", "status"),
    [
        ("table: Table, waste: Int", "then=table.waste == waste", "refuted"),
        ("card: Card", "given=[card < 48], then=rank(card + 4) == rank(card) + 1", "proved"),
        ("rules: Rules", "then=rules_have(rules, piles=4)", "refuted"),
        ("table: Opening", "then=table.length(RESERVE) == 13", "refuted"),
        ("a: Move, b: Move", "then=type(a) is type(b)", "refuted"),
        ("a: ToFoundation, b: ToFoundation", "then=a.card == b.card", "refuted"),
        ("a: Move", "given=[isinstance(a, ToTableau)], then=hasattr(a, 'target')", "proved"),
        ("a: Move", "then=not isinstance(a, Redeal)", "refuted"),
        (
            "t: Table",
            "given=[t.length(TABLEAU[0]) == 3, is_card(t.at(TABLEAU[0], 1))], "
            "then=(rank(t.at(TABLEAU[0], 0)) - rank(t.top(TABLEAU[0]))) % 13 == 2",
            "proved",
        ),
        ("step: BurtStep", "then=step.gain >= 0", "refuted"),
        (
            "step: BurtStep",
            "then=step.after.player_bank == step.before.player_bank + step.gain",
            "proved",
        ),
    ],
)
def test_a_parameter_stands_for_every_value_of_its_kind(decided, parameters, claim, status):
    assert decided(parameters, claim).status == status


@pytest.mark.parametrize(
    ("parameters", "given"),
    [
        ("n: Int", "n > 0, n < 0"),
        ("card: Card", "rank(card) == 14"),
        ("table: Table", "foundation_cards(table) == 0"),
        ("rules: Rules", "rules_are(rules, 'antic'), rules_have(rules, draw=1)"),
        (
            "rules: Rules, table: Table, move: Redeal",
            "rules_have(rules, passes=1), is_legal(rules, table, move)",
        ),
        (
            "rules: Rules, table: Table, move: Move",
            "is_won(table), is_legal(rules, table, move), rules_have(rules, take_back=False)",
        ),
    ],
)
def test_assumptions_that_nothing_meets_prove_nothing(decided, parameters, given):
    outcome = decided(parameters, f"given=[{given}], then=False")
    assert (outcome.status, outcome.detail) == ("unknown", "the assumptions contradict each other")


def test_a_condition_on_the_rules_means_what_the_engine_means():
    varied = (canfield.Rules(passes=3, reserve_size=10), canfield.Rules(fixed_base=5))
    for rules in (*PRESETS.values(), *varied):
        for name, field in FIELDS.items():
            held = [v for v in field.words if api.rules_have(spec_rules(rules), **{name: v})]
            assert held == [getattr(rules, name)]
        same = [name for name in PRESETS if api.rules_are(spec_rules(rules), name)]
        assert same == ([] if rules in varied else [rules.name])


def stating(body, parameters="n: Int"):
    return f"@theorem\ndef it({parameters}):\n    {body}\n"


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        ("\ndef it(:", 3, "SyntaxError"),
        ("import nothing_at_all", 2, "ModuleNotFoundError: No module named 'nothing_at_all'"),
        ("raise SystemExit(0)", 2, "SystemExit: 0"),
        ("def deep():\n    deep()\ndeep()", 3, "RecursionError"),
        ("theorem(5)", 2, "a theorem is a function"),
        (stating("return Claim(then=m > 0)"), 4, "NameError: name 'm'"),
        (stating("return Claim(then=not n == n + 0)"), 4, "use And, Or, Not"),
        (stating("return Claim(given=[n in (1, 2)], then=n > 0)"), 4, "use And, Or, Not"),
        (stating("yield Claim(then=0 < n < 3)"), 4, "use And, Or, Not"),
        (stating("return Claim(then=a != b)", "a: ToTableau, b: ToTableau"), 4, "use And, Or"),
        (
            stating(f"return rules_have(r, draw={UNKNOWN_DRAW})", "r: Rules"),
            4,
            f"draw={UNKNOWN_DRAW} is not supported",
        ),
        (stating("return rules_have(r, drew=1)", "r: Rules"), 4, "no rule is named 'drew'"),
        (stating("return n > 0"), 2, "it: it must return a Claim, not a formula"),
        (stating("Claim(then=n > 0)"), 2, "must return a Claim, not None"),
        (stating("return []"), 2, "yields no Claim"),
        (stating("return Claim(then=n + 1)"), 2, "`then` has a number in place of a formula"),
        (stating("return Claim(given=n > 0, then=True)"), 2, "`given` must be a list"),
        (stating("return Claim(then=True)", "n"), 2, "annotate n with"),
        (stating("return Claim(then=True)", "a: Table, b: Opening"), 2, "at most one"),
        (stating("return Claim(then=False)") + stating("return Claim(then=True)"), 2, "used again"),
    ],
)
def test_a_broken_file_gets_its_line_and_cause(written, source, line, cause):
    path = written(source)
    with pytest.raises(CardproofError) as raised:
        select([path])
    assert str(raised.value).startswith(f"{path}:{line}: ")
    assert cause in str(raised.value)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"x = 1\n1 / 0", "mine.py:2: ZeroDivisionError: division by zero"),
        (b"\xff\xfe\0", "mine.py:1: "),
        (b"", "mine.py has no function marked @theorem"),
        (None, "cannot read mine.py: No such file"),
    ],
)
def test_the_command_says_it_in_one_line(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "mine.py").write_bytes(content)
    done = run(tmp_path, "mine.py")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


LEMMAS = """
@theorem
def kept(rules: Rules, table: Table, move: Move):
    gained = foundation_cards(move.after(rules, table)) - foundation_cards(table)
    given = [is_legal(rules, table, move), rules_have(rules, take_back=False)]
    return Claim(given=given, then=gained >= 0)
@theorem
def started(table: Table):
    return Claim(then=foundation_cards(table) > 0)
@theorem
def small(card: Card):
    return Claim(then=card < 52)
@theorem
def runs(table: Table, zone: Int):
    given = [Between(TABLEAU[0], zone, TABLEAU[3]), table.length(zone) == 3]
    apart = (rank(table.at(zone, 0)) - rank(table.at(zone, 2))) % 13
    return Claim(given=[*given, is_card(table.at(zone, 1))], then=apart == 2)
@theorem
def wrong(n: Int):
    return Claim(then=n < 0)
@theorem
def dealt(table: Opening):
    return Claim(then=table.waste == 0)
@by_induction
def limited(step: BurtStep):
    return Claim(then=step.before.stake <= 10_000)
@false_claim
def false(n: Int):
    return Claim(then=n < 0)
"""


@pytest.fixture
def citing(written):
    def decide(parameters, claim, mark="theorem"):
        source = f"{LEMMAS}@{mark}\ndef it({parameters}):\n    return Claim({claim})"
        return prove(*select([written(source) + "::it"]))

    return decide


def test_a_cited_theorem_proves_what_z3_alone_cannot(citing):
    claim = "given=[t.length(2) == 3], then=(rank(t.at(2, 0)) - rank(t.at(2, 2))) % 13 == 2"
    alone = citing("t: Table", claim)
    assert alone.status == "unknown" and "cite it in `using`" in alone.advice
    helped = citing("t: Table", claim + ", using=[runs(t, 2), small(0)]")
    assert helped.status == "proved"


@pytest.mark.parametrize(
    ("parameters", "claim"),
    [
        ("n: Int", "then=n < 52, using=[small(n)]"),
        (
            "rules: Rules, t: Table, m: Deal",
            "then=foundation_cards(m.after(rules, t)) > 1, using=[started(m.after(rules, t))]",
        ),
        (
            "rules: Rules, t: Table, m: ToTableau",
            "then=foundation_cards(m.after(rules, t)) > 0, "
            "using=[started(m.after(rules, t)), kept(rules, t, m)]",
        ),
    ],
    ids=["a number that is no card", "more than it says", "after an illegal move"],
)
def test_a_citation_holds_only_where_its_theorem_does(citing, parameters, claim):
    assert citing(parameters, claim).status == "refuted"


def test_a_citation_may_leave_out_a_parameter_that_has_a_default(written):
    source = """
        @theorem
        def grows(n: Int, by: Int = 1):
            return Claim(given=[by > 0], then=n + by > n)

        @theorem
        def it(n: Int):
            return Claim(then=n + 1 > n, using=[grows(n)])
    """
    assert prove(*select([written(source) + "::it"])).status == "proved"


def test_a_claim_is_what_it_was_when_it_was_yielded(written):
    source = """
        @theorem
        def it(n: Int):
            goals = {"it": n < 0}
            yield Claim(then=goals)
            goals["it"] = n == n
            yield Claim(then=goals)
    """
    assert prove(*select([written(source)])).status == "refuted"


def test_a_theorem_falls_with_one_that_it_cites(citing):
    found = citing("", "then=False, using=[wrong(0)]")
    assert found.status == "unknown" and ".wrong, which is not proved" in found.detail


@pytest.mark.parametrize(
    ("parameters", "using", "cause"),
    [
        ("", "false(0)", "false is false, so it cannot be cited"),
        ("", "it()", "it rests on itself"),
        ("", "small", "must be a list of calls"),
        ("", "small()", "missing a required argument"),
        ("", "small(True)", "do not fit"),
        ("t: Table", "dealt(t)", "pass on this theorem's own"),
        (
            "t: Table",
            "started(__import__('dataclasses').replace(t, waste=99))",
            "this theorem's table",
        ),
        ("step: BurtStep", "limited(step)", "mark this @by_induction too"),
    ],
)
def test_a_citation_that_would_be_unsound_is_refused(citing, parameters, using, cause):
    with pytest.raises(CardproofError, match=cause):
        citing(parameters, f"then=True, using=[{using}]")


def test_a_counterexample_in_burts_game_has_its_rules_and_a_warning(decided):
    found = decided("step: BurtStep", "then=step.before.stake <= 10_000")
    assert found.detail.startswith("rules:    original\n") and "may be unreachable" in found.detail
    assert "@by_induction" in found.advice


@pytest.mark.parametrize(
    ("parameters", "claim", "status", "where"),
    [
        ("step: BurtStep", "then=step.before.stake <= 10_000", "proved", ""),
        ("step: BurtStep", "then=step.gain <= 10_000, using=[limited(step)]", "unknown", "step"),
        ("step: BurtStep", "then=step.before.stake < 10_000", "unknown", "induction's step"),
        ("step: BurtStep", "then=step.before.stake > 0", "refuted", "at the start"),
        (
            "t: Table",
            "then=t.length(RESERVE) + t.length(TALON) + t.length(2) > 0",
            "unknown",
            "step",
        ),
        ("t: Table", "then=t.waste > 0", "refuted", "at the start"),
        ("t: Table", "given=[t.waste < 0], then=False", "unknown", "contradict"),
        (
            "rules: Rules, t: Table",
            "given=[rules_have(rules, passes=1, draw=3), t.stock > 0], then=t.stock % 3 == "
            "(52 - rules.reserve_size - rules.piles - 1) % 3",
            "proved",
            "",
        ),
    ],
)
def test_an_induction_over_a_game(citing, parameters, claim, status, where):
    found = citing(parameters, claim, "by_induction")
    assert found.status == status and where in found.detail
    assert bool(found.advice) == (status == "unknown")


def test_an_induction_needs_a_table(citing):
    with pytest.raises(CardproofError, match="needs a Table or a BurtStep"):
        citing("t: Opening", "then=True", "by_induction")
