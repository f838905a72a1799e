"""Code that could fool the executor fails the proof, with its file, line and cause."""

import importlib
import re
import sys
from contextlib import suppress
from functools import partial

import pytest
import z3

from cardproof import burt, canfield
from cardproof.cards import PACK, Card, Rank
from cardproof_proofs.burt.stand_ins import NewCards, SymCardSet, SymHand
from cardproof_proofs.canfield import explored
from cardproof_proofs.canfield.bridge import EngineRules
from cardproof_proofs.canfield.stand_ins import SymCard, SymPile
from cardproof_proofs.canfield.unknowns import RULES
from cardproof_proofs.logic.terms import Unprovable
from cardproof_proofs.symbolic import Program, SymInt, decide, explore
from cardproof_proofs.symbolic.entries import check_entries
from cardproof_proofs.symbolic.plain import check_cards

N = z3.Int("n")
HEAD = "def f(n, card, pile, rules, hand):\n    "
PLAIN = f"{HEAD}return n"


@pytest.fixture
def load(tmp_path, monkeypatch):
    def imported(source):
        (tmp_path / "sample.py").write_text(source)
        monkeypatch.syspath_prepend(tmp_path)
        return importlib.import_module("sample")

    yield imported
    sys.modules.pop("sample", None)


def paths_of(module, result="int"):
    program = Program(module, {"f": result}, {})
    pile = SymPile(z3.Int("length"), z3.Function("item", N.sort(), N.sort()), lambda card: card)
    arguments = SymInt(N), SymCard(N), pile, EngineRules(RULES, decide), SymHand()
    return list(explore(partial(program.call, "f", *arguments)))


def refusal(module, result="int"):
    with pytest.raises(Unprovable) as failure:
        paths_of(module, result)
    line, cause = re.fullmatch(r"\w+/sample\.py:(\d+): (.*)", str(failure.value)).groups()
    return int(line), cause


def test_ordinary_code_in_the_subset_runs(load):
    source = (
        "from typing import Final\nfrom cardproof.canfield.moves import PILES\n"
        f"STEPS: Final = (1, PILES * 2)\n{HEAD}"
        "most: int = max(step for step in STEPS)\n"
        "    return len(pile) + most if hand is not None and card.rank in STEPS else n"
    )
    assert [path.result.stands_for for path in paths_of(load(source))] == ["int"] * 3


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("try:\n        return n\n    finally:\n        return 0", "`try:`"),
        ("with n:\n        pass", "`with n:`"),
        ("while n:\n        pass", "`while n:`"),
        ("match n:\n        case int():\n            pass", "`match n:`"),
        ("assert n", "`assert n`"),
        ("global seen", "`global seen`"),
        ("import os", "`import os`"),
        ("return (lambda: n)()", "lambda"),
        ("return isinstance(n, int)", "isinstance"),
        ("return type(n)", "`type(n)`"),
        ("return id(card)", "`id(card)`"),
        ("return getattr(card, 'rank', 0)", "getattr"),
        ("return __debug__", "__debug__"),
        ("return f'{card}'", "not allowed"),
        ("return n / 2", "`Div`"),
        ("return n + 0.5", "`0.5`"),
        ("return card.rank is n", "`is` needs None"),
        ("return rules.autofill is True", "`is` needs None"),
        ("return n is None is n", "`Is`"),
        ("return len == f", "`len`"),
        ("len = n", "`len` may not be bound"),
        ("f.calls = n", "`f.calls`"),
        ("return pile.count(card)", "pile.count"),
        # These are in the subset, and meet a stand-in.
        ("return card == 'KD'", "str is used with an unknown card"),
        ("return n == None", "None is used with an unknown number"),
        ("return n in ('a', 'b')", "str is used with an unknown number"),
        ("return pile == ()", "comparison of an unknown tuple[Card]"),
        ("return (1, rules) != (1, 2)", "comparison of an unknown Rules"),
        ("return {7: 1}[n]", "hashing of an unknown int"),
        ("return (card, 1) in {(): 1}", "hashing of an unknown Card"),
        ("return n in {1, 2}", "a set is not modelled"),
        ("return 1 if card else 0", "the truth of an unknown Card"),
        ("return 1 if hand else 0", "the truth of an unknown Hand"),
        ("return len('%s' % card)", "formatting of an unknown Card"),
        ("return len([*pile])", "iteration of an unknown tuple[Card]"),
        ("return len([card] + pile)", "list is used with an unknown pile"),
        ("return pile.length", "`.length` of tuple[Card]"),
        ("return card.term", "`.term` of Card"),
        ("return card.__class__", "`.__class__` of Card"),
        ("return card.rank.value", "`.value` of Rank"),
        ("return rules.name", "`.name` of Rules"),
        ("return hand.stake", "`.stake` of Hand"),
        ("return pile.index == pile[:].index", "`.index` of tuple[Card]"),
        ("return rules.groups.index('a')", "`.index` of str"),
        ("return n % -3", "division by a positive constant"),
        ("pile[0] = card", "changing an item"),
    ],
)
def test_in_a_function(load, code, cause):
    line, message = refusal(load(HEAD + code))
    assert line == 2
    assert cause in message


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("import os", "`import os`"),
        ("from os import environ", "may not be imported"),
        ("from cardproof.cards import PACK", "may not be imported"),
        ("from cardproof.cards import card_of", "may not be imported"),
        ("from cardproof.cards import Card as C", "may not be imported"),
        ("from cardproof.cards import Card; KD = Card('KD')", "Card('KD')"),
        ("from cardproof.cards import Rank; ACE = Rank.ACE", "Rank.ACE"),
        ("SEEN = [0]", "`[0]`"),
        ("SEEN = (0, {})", "`{}`"),
        ("ONCE = (n for n in (1,))", "not allowed"),
        ("A = 1; A = 2", "`A` already has a meaning"),
        ("A = 1; A += 2", "`A += 2`"),
        ("def len(pile): return 0", "`len` already has a meaning"),
        ("def __getattr__(name): return 0", "already has a meaning"),
        ("def g(seen=[]): return 0", "no default"),
        ("def g(n: print()): return 0", "not a plain annotation"),
        ("if __debug__: A = 1", "`if __debug__:`"),
        ("class Box: pass", "`class Box:`"),
    ],
)
def test_at_the_top_of_a_module(load, code, cause):
    line, message = refusal(load(f"{code}\n{PLAIN}"))
    assert line == 1
    assert cause in message


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("@staticmethod\ndef g(): return 0", "no decorator"),
        ("class P(NamedTuple):\n    def __eq__(self, other): return True", "not a plain field"),
        ("class P(NamedTuple):\n    seen: list = []", "not a plain field"),
        ("class E(Enum):\n    A = []", "not a plain field or enum member"),
    ],
)
def test_in_a_definition(load, code, cause):
    line, message = refusal(load(f"from enum import Enum; from typing import NamedTuple\n{code}"))
    assert line == 3
    assert cause in message


@pytest.mark.parametrize(
    ("value", "wanted", "found"),
    [
        ("n > 0", "int", "bool"),
        ("card.rank", "int", "Rank"),
        ("card.rank + 0", "Rank", "int"),
        ("[card]", "tuple[Card]", "list"),
        ("(card, n)", "tuple[Card]", "tuple[Card | int]"),
    ],
)
def test_a_result_has_its_exact_type(load, value, wanted, found):
    _, cause = refusal(load(f"{HEAD}return {value}"), wanted)
    assert cause == f"`f` comes back as {found}, not {wanted}"


@pytest.mark.parametrize(("name", "value"), [("LIMIT", 6), ("f", lambda *_: 0), ("len", bool)])
def test_another_module_may_not_rebind_a_name(load, name, value):
    module = load(f"LIMIT = 5\n{PLAIN}")
    setattr(module, name, value)
    assert refusal(module)[1] == f"`{name}` is not what the source makes it"


def test_a_failure_cannot_be_swallowed_even_outside_the_subset():
    def swallows():
        with suppress(BaseException):
            hash(SymInt(N))

    with pytest.raises(Unprovable, match=r"test_proved_code\.py:\d+: hashing"):
        list(explore(swallows))


@pytest.mark.parametrize(
    "code",
    [
        lambda used: PACK[0] in used,
        lambda used: used | {PACK[0]},
        lambda used: NewCards() | used,
        lambda used: used == SymCardSet.empty(),
        lambda used: [*used],
    ],
)
def test_the_used_cards_model_only_what_a_deal_needs(code):
    with pytest.raises(Unprovable):
        code(SymCardSet.empty())


@pytest.mark.parametrize(
    ("owner", "name", "value", "cause"),
    [
        (Card, "__eq__", lambda card, other: card is other, "Card may not define `__eq__`"),
        (Card, "is_red", property(lambda card: card.suit % 2 == 1), "not a plain slot"),
        (Rank, "__sub__", lambda rank, other: 0, "Rank may not define `__sub__`"),
    ],
)
def test_a_card_is_plain_data(monkeypatch, owner, name, value, cause):
    monkeypatch.setattr(owner, name, value, raising=False)
    with pytest.raises(Unprovable, match=cause):
        check_cards()


def test_an_imported_enum_is_plain_data(load, monkeypatch):
    monkeypatch.setattr(burt.Rules, "__bool__", lambda rules: True, raising=False)
    with pytest.raises(Unprovable, match=r"burt/rules\.py:\d+: Rules may not define `__bool__`"):
        paths_of(load(f"from cardproof.burt.rules import Rules\n{PLAIN}"))


@pytest.mark.parametrize(
    ("name", "values", "cause"),
    [("passes", (1, 10, None), "`passes` of 10"), ("jokers", (0, 2), "field 'jokers'")],
)
def test_a_rule_that_no_proof_explores_is_named(monkeypatch, name, values, cause):
    monkeypatch.setattr(explored, "FIELD_VALUES", {**explored.FIELD_VALUES, name: values})
    with pytest.raises(Unprovable, match=f"does not explore Rules's {cause}"):
        explored.check_rules()


def test_a_move_that_no_proof_explores_is_named(monkeypatch):
    monkeypatch.setattr(canfield.Move, "__post_init__", lambda move: None)
    with pytest.raises(Unprovable, match="does not explore Move's parts"):
        explored.check_moves()


@pytest.mark.parametrize(
    ("code", "taken"),
    [
        ("from game.cards.transition import play", "play"),
        ("from game.cards.transition import step, play as step", "play"),
        ("from game.cards.transition import *", "*"),
        ("from .transition import play", "play"),
        ("from . import transition as rules", "transition as rules"),
        ("from game.cards.state import *; transition.play()", "play"),
        ("from game import cards; getattr(cards, 'transition').play()", "transition"),
        ("from game.cards import transition; getattr(transition, 'play')", "transition"),
        ("from game.cards.state import transition; transition.play()", "play"),
        ("import game.cards.transition", "game.cards.transition"),
        ("from game import cards; cards.transition.play()", "cards.transition"),
        ("import_module('game.cards.transition').play()", "game.cards.transition"),
    ],
)
def test_the_engine_may_call_only_what_is_proved(tmp_path, code, taken):
    (package := tmp_path / "game" / "cards").mkdir(parents=True)
    (package / "transition.py").touch()
    (package / "state.py").write_text("from game.cards import transition\ntransition.step()")
    check_entries("game.cards.transition", {"step"}, package.parent)
    (package / "replay.py").write_text(code)
    with pytest.raises(Unprovable, match=rf"replay\.py:1: `{re.escape(taken)}` is not a proved"):
        check_entries("game.cards.transition", {"step"}, package.parent)
