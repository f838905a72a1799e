"""The conformance suite: a state machine that plays another engine against ours."""

from hypothesis import Phase, Verbosity, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from cardproof.canfield import State
from cardproof.canfield.moves import DEAL, REDEAL
from cardproof.testing.adapter import MakeAdapter
from cardproof.testing.comparison import SideBySide, require_callable
from cardproof.testing.strategies import RulesChoice, deals, rare_states, states


def conformance(
    adapter: MakeAdapter, *, rules: RulesChoice = "antic"
) -> type[RuleBasedStateMachine]:
    """A Hypothesis state machine for your engine. Its `TestCase` runs under pytest or unittest.

    `adapter` sets your engine up at a `State`; see `Adapter`. `rules` is a preset's name, a
    `Rules` or a strategy for them. A disagreement raises `ConformanceError`.
    """
    require_callable(adapter)
    rare = rare_states(rules=rules)

    class Conformance(RuleBasedStateMachine):
        """No rule has a precondition, since a game may end while Hypothesis has others off."""

        game: SideBySide

        @initialize(position=rare | deals(rules=rules) | states(rules=rules))
        def start(self, position: State) -> None:
            self.start_again(position)

        @rule(position=rare)
        def start_again(self, position: State) -> None:
            self.game = SideBySide(adapter, position)
            self.game.try_each_move()

        @rule(choice=st.integers(0, 59))
        def play(self, choice: int) -> None:
            if moves := self.game.state.legal_moves():
                self.game.play(moves[choice % len(moves)])
                self.game.try_each_move()

        @rule()
        def finish_the_pass(self) -> None:
            while self.game.state.stock:
                self.game.play(DEAL)
            if REDEAL in self.game.state.legal_moves():
                self.game.play(REDEAL)

    Conformance.__qualname__ = Conformance.__name__
    # An error comes shrunk, and says all that is needed to repeat it.
    given = Conformance.TestCase.settings
    Conformance.TestCase.settings = settings(
        given,
        phases=set(given.phases) - {Phase.shrink, Phase.explain},
        report_multiple_bugs=False,
        verbosity=Verbosity.quiet if given.verbosity is Verbosity.normal else given.verbosity,
    )
    return Conformance
