import pickle
import subprocess
import sys
from functools import partial

import pytest
from hypothesis import Phase, given, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from cardproof import CardproofError, canfield, testing
from support.bugs import BUGS, engine_with
from support.little_engine import Engine

FAMILY = testing.rules(family=True)
DEAL = canfield.deal(seed=1)


def run(adapter, rules, *, number=0, examples=100):
    """With Hypothesis's default number of examples, whatever profile is loaded."""
    machine = seed(number)(testing.conformance(adapter, rules=rules))
    chosen = settings(machine.TestCase.settings, max_examples=examples, database=None)
    run_state_machine_as_test(machine, settings=chosen)


def failure_of(bug, **options):
    with pytest.raises(testing.ConformanceError) as failure:
        run(engine_with(bug), BUGS[bug][0], **options)
    return failure.value


def pasted(error, adapter):
    """The error that the last line of a report raises."""
    names = {"testing": testing, "Engine": adapter, **vars(canfield)}
    try:
        exec(str(error).splitlines()[-1].strip(), names)
    except testing.ConformanceError as again:
        return str(again)
    return None


@pytest.mark.parametrize("rules", [*canfield.PRESETS, pytest.param(FAMILY, id="family")])
def test_a_right_engine_passes(rules):
    run(Engine, rules, examples=10 if rules is FAMILY else 3)


@pytest.mark.slow
@pytest.mark.parametrize("bug", BUGS)
def test_each_bug_is_found_and_its_report_pastes_back(bug):
    error = failure_of(bug)
    assert pasted(error, engine_with(bug)) == str(error)
    assert pasted(error, Engine) is None
    assert len(error.moves) <= 1 or "passes" in bug
    assert "_layout" not in str(error)
    assert pickle.loads(pickle.dumps(error)).start == error.start


@pytest.mark.slow
@pytest.mark.parametrize("bug", BUGS)
def test_each_bug_is_found_in_ten_default_runs_of_ten(bug):
    for number in range(1, 11):
        assert "adapter failed" not in str(failure_of(bug, number=number))


def test_a_failure_shrinks_to_few_cards():
    error = failure_of("no king on an ace")
    assert str(error).startswith("Here, your engine does not allow K")
    assert sum(map(len, error.start.tableau)) + len(error.start.reserve) <= 2


def test_hypothesis_prints_a_position_that_pastes_back():
    seen = []

    @settings(phases=[Phase.generate])
    @given(testing.states(min_cards_left=5))
    def fails(state):
        seen.append(state)
        raise ValueError

    with pytest.raises(ValueError) as failure:
        fails()
    assert f"state={seen[-1]!r}" in failure.value.__notes__[0]


class Changed(Engine):
    def __init__(self, change, state):
        super().__init__(state)
        self.change = change

    def position(self):
        return self.change(super().position())


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda piles: piles | {"stock": piles["stock"][::-1]}, "last card of a pile is its top"),
        (lambda piles: piles | {"tableau": piles["tableau"][:3]}, "has 3 piles, not 4"),
        (lambda piles: piles | {"waste": "1H"}, "'1H' is not a card"),
        (lambda piles: piles | {"is_won": True}, "your is_won is True, and should be False"),
        (lambda piles: piles | {"score": 0}, "gives 'score'; besides the piles"),
        (lambda piles: {"tableau": []}, "gives no 'foundations'"),
        (lambda piles: None, "must return a dict, not None"),
        (lambda piles: piles["hand"], "your adapter failed with KeyError: 'hand'"),
        (lambda piles: DEAL.apply("deal"), "your stock is"),
    ],
)
def test_a_faulty_adapter_is_told_its_fault(change, words):
    with pytest.raises(testing.ConformanceError, match=words):
        testing.assert_conforms(partial(Changed, change), DEAL)


@pytest.mark.parametrize(
    "call",
    [
        lambda: testing.conformance(Engine(DEAL)),
        lambda: testing.conformance(Engine, rules="klondike"),
        lambda: testing.assert_conforms(Engine, "seed 1"),
        lambda: testing.assert_conforms(Engine, DEAL, "deal"),
        lambda: testing.assert_conforms(Engine, DEAL, ["redeal"]),
    ],
)
def test_bad_arguments_are_refused(call):
    with pytest.raises(CardproofError):
        call()


@pytest.mark.parametrize(("extra", "library"), [("testing", "hypothesis"), ("gym", "gymnasium")])
def test_a_missing_extra_is_named(extra, library):
    program = f"import sys; sys.modules[{library!r}] = None; import cardproof.{extra}"
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ended.stderr.endswith(f"pip install 'cardproof[{extra}]'\n")
