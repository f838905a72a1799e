"""The solver's methods by name, so that each can be switched off and measured."""

from typing import Final

from cardproof.certificate.reductions import BUILT_IN, Reduction

METHODS: Final = {
    **{reduction.value: reduction.summary for reduction in Reduction if reduction not in BUILT_IN},
    "novelty": "hunt for wins best first, turning away from ground already covered",
    "beam": "hunt for wins layer by layer",
}
