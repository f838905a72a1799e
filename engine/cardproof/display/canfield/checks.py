"""The finding on a certificate, in words and as JSON."""

from typing import TYPE_CHECKING

from cardproof.canfield.formats.position import position_fields
from cardproof.canfield.rules import rule_fields
from cardproof.certificate.claims import ANY_LOSS
from cardproof.words import counted

if TYPE_CHECKING:
    from cardproof.checker import Check


def claim_in_words(finding: "Check") -> str:
    claim = f"this position is {finding.verdict}"
    if finding.at_most is None or finding.at_most >= ANY_LOSS:
        return claim
    return f"{claim}, and no play puts up more than {counted(finding.at_most, 'card')}"


def check_fields(finding: "Check") -> dict[str, object]:
    state = finding.state
    return {
        "holds": finding.holds,
        "reason": finding.reason,
        "verdict": finding.verdict,
        "rules": state and state.rules.name,
        "rule_fields": state and rule_fields(state.rules),
        "position": state and position_fields(state),
        "reductions": finding.reductions,
        "positions": finding.positions,
        "theorem": finding.theorem,
        "at_most": finding.at_most,
    }
