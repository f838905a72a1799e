"""Test your own Canfield engine against this one: a conformance suite, and Hypothesis strategies.

from cardproof import testing

TestMyEngine = testing.conformance(MyAdapter, rules="pysol").TestCase
"""

try:
    import hypothesis  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "cardproof.testing needs Hypothesis: pip install 'cardproof[testing]'", name=error.name
    ) from error

from cardproof.canfield.moves import ALL_MOVES
from cardproof.testing.adapter import Adapter
from cardproof.testing.comparison import ConformanceError, assert_conforms
from cardproof.testing.machine import conformance
from cardproof.testing.strategies import cards, deals, rare_states, rules, states

__all__ = [
    "ALL_MOVES",
    "Adapter",
    "ConformanceError",
    "assert_conforms",
    "cards",
    "conformance",
    "deals",
    "rare_states",
    "rules",
    "states",
]
