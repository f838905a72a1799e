"""The three kinds of help. A line is kept, so most hints along it need no search."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from cardproof.canfield import State, View
from cardproof.play.canfield import advice, remarks
from cardproof.play.canfield.advice import FairPlan, Plan, Step
from cardproof.play.canfield.background import Background
from cardproof.solver import Verdict


@dataclass(frozen=True, slots=True)
class Hint:
    step: Step
    grounds: str
    """What the adviser saw, and what it expects."""
    is_fair: bool


Listener = Callable[[Hint | str], None]
"""It is given a hint or a remark, at once or when the search ends."""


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
                tell(Hint(step, remarks.worth(plan), is_fair=True))
            else:
                tell("Fair hint: stop here. The cards seen so far show no way to gain more.")

        if self._fair_plan is not None and view in self._fair_plan.next_step:
            answer(self._fair_plan)
        else:
            self._background.start(lambda _: advice.make_fair_plan(view), answer)

    def all_seeing_hint(self, state: State, tell: Listener) -> None:
        def answer(plan: Plan) -> None:
            if step := plan.next_step.get(state):
                tell(Hint(step, remarks.aim(plan), is_fair=False))
            else:
                tell(remarks.outlook(state, plan))

        self._with_plan(state, self._plan, answer)

    def outlook(self, state: State, tell: Listener) -> None:
        is_decided = self._plan is not None and self._plan.result.verdict is not Verdict.UNKNOWN
        known = self._plan if is_decided else None
        self._with_plan(state, known, lambda plan: tell(remarks.outlook(state, plan)))

    def _with_plan(self, state: State, known: Plan | None, use: Callable[[Plan], None]) -> None:
        def keep(plan: Plan) -> None:
            self._plan = plan
            use(plan)

        if known is not None and state in known.next_step:
            use(known)
        else:
            self._background.start(partial(advice.make_plan, state), keep)
