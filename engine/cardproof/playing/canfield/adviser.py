"""The three kinds of help. A line is kept, so most hints along it need no search."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Protocol, TypeVar

from cardproof.canfield import State, View
from cardproof.display.canfield.words import percent, short_of_taking_back
from cardproof.playing.canfield import advice
from cardproof.playing.canfield.advice import FairPlan, Plan, Step
from cardproof.solver import Verdict
from cardproof.solver.limits import Progress
from cardproof.words import counted, gain

_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class Hint:
    step: Step
    grounds: str
    """What the adviser saw, and what it expects."""
    is_fair: bool


Listener = Callable[[Hint | str], None]
"""It is given a hint or a remark, at once or when the search ends."""


class Background(Protocol):
    """Runs one search at a time, away from the interface."""

    def start(self, search: Callable[[Progress], _T], done: Callable[[_T], None]) -> None: ...

    def cancel(self) -> None: ...


class Adviser:
    def __init__(self, background: Background, plan: Plan | None = None) -> None:
        self._background, self._plan = background, plan
        self._fair_plan: FairPlan | None = None

    def stop(self) -> None:
        self._background.cancel()

    def fair_hint(self, view: View, tell: Listener) -> None:
        def answer(plan: FairPlan) -> None:
            self._fair_plan = plan
            if step := plan.next_step.get(view):
                tell(Hint(step, _worth(plan), is_fair=True))
            else:
                no_way = f"no way to gain more{short_of_taking_back(view.rules)}"
                tell(f"Fair hint: stop here. The cards seen so far show {no_way}.")

        if self._fair_plan is not None and view in self._fair_plan.next_step:
            answer(self._fair_plan)
        else:
            self._background.start(lambda _: advice.make_fair_plan(view), answer)

    def all_seeing_hint(self, state: State, tell: Listener) -> None:
        def answer(plan: Plan) -> None:
            if step := plan.next_step.get(state):
                tell(Hint(step, _aim(plan), is_fair=False))
            else:
                tell(_outlook(state, plan))

        self._with_plan(state, self._plan, answer)

    def outlook(self, state: State, tell: Listener) -> None:
        is_decided = self._plan is not None and self._plan.result.verdict is not Verdict.UNKNOWN
        known = self._plan if is_decided else None
        self._with_plan(state, known, lambda plan: tell(_outlook(state, plan)))

    def _with_plan(self, state: State, known: Plan | None, use: Callable[[Plan], None]) -> None:
        def keep(plan: Plan) -> None:
            self._plan = plan
            use(plan)

        if known is not None and state in known.next_step:
            use(known)
        else:
            self._background.start(partial(advice.make_plan, state), keep)


def _worth(plan: FairPlan) -> str:
    chance, dollars = percent(plan.win_chance), gain(round(plan.expected_net))
    return f"On the cards seen, your chance to win is {chance}; expect about {dollars}."


def _aim(plan: Plan) -> str:
    net = gain(plan.result.net)
    return (
        "The solver sees the hidden cards: "
        + {
            Verdict.WINNABLE: "this leads to a win.",
            Verdict.UNWINNABLE: f"there is no win, but this leads to {net}.",
            Verdict.UNKNOWN: f"no win found, but this leads to {net}.",
        }[plan.result.verdict]
    )


def _outlook(state: State, plan: Plan) -> str:
    """The answer to "can this still be won?"."""
    result = plan.result
    if result.verdict is Verdict.WINNABLE:
        return "Yes, this can still be won, says the solver, which sees the hidden cards."
    verdict = (
        "No, this cannot be won, even by the solver, which sees the hidden cards."
        if result.verdict is Verdict.UNWINNABLE
        else "Unknown: the solver, which sees the hidden cards, could not decide in time."
    )
    if more := result.foundation_cards - state.foundation_cards:
        best = "The best play" if result.best_proved else "The best play that it found"
        return f"{verdict} {best} puts up {counted(more, 'more card')}, for {gain(result.net)}."
    if result.best_proved:
        return f"{verdict} No more cards can reach the foundations."
    return f"{verdict} It found no way to put up another card."
