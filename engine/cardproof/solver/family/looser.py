"""Asks the solver for the original rules about a game that allows every play of this one."""

from collections.abc import Set
from dataclasses import replace

from cardproof.canfield.state import State
from cardproof.certificate.family import loosened
from cardproof.solver.limits import Allowance, OutOfTime
from cardproof.solver.portfolio import Portfolio


class _Share(Allowance):
    """So many states of another allowance, with its clock and half of its free memory."""

    def __init__(self, whole: Allowance, states: int) -> None:
        super().__init__(float("inf"), max(whole.bytes_left, 1) / 2**21, None)
        self._whole, self._most, self._counted = whole, states, 0

    def check_time(self) -> None:
        self.settle()
        self._whole.check_time()
        if self.states >= self._most:
            raise OutOfTime

    def settle(self) -> None:
        self._whole.states += self.states - self._counted
        self._counted = self.states


def search_looser(state: State, allowance: Allowance, methods: Set[str], states: int) -> Portfolio:
    """Its loss is a loss of `state`. Its win may take too many passes."""
    share = _Share(allowance, states)
    portfolio = Portfolio(replace(state, rules=loosened(state.rules), redeals=0), share, methods)
    portfolio.run(best=False)
    share.settle()
    return portfolio
