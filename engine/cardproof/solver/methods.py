"""The solver's methods by name, so that each can be switched off and measured."""

from typing import Final

from cardproof.certificate.reductions import BUILT_IN, TERMS

METHODS: Final = {
    **{name.value: terms.summary for name, terms in TERMS.items() if name not in BUILT_IN},
    "novelty": "hunt for wins best first, turning away from ground already covered",
    "beam": "hunt for wins layer by layer",
    "dives": "hunt for wins depth first, through few layouts of the same cards",
}
