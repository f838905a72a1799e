"""What a `Check` says of a claim, besides whether it holds."""

from cardproof.certificate.claims import ANY_LOSS, AnyLoss, Claim, FamilyLoss, Win
from cardproof.certificate.reductions import Reduction


def what_is_confirmed(claim: Claim) -> str:
    if isinstance(claim, Win):
        return "its moves are legal, and put up all 52 cards"
    limit = "no win" if claim.at_most == ANY_LOSS else f"nothing better than {claim.at_most} cards"
    closed = f"its set has the start, has {limit}, and is closed under moves"
    if claim.moves or claim.state.foundation_cards == claim.at_most:
        return f"{closed}; its legal line reaches {claim.at_most}"
    return closed


def reduction_names(loss: AnyLoss) -> tuple[str, ...]:
    if isinstance(loss, FamilyLoss):
        return loss.reductions
    return tuple(name.value for name in Reduction if name in loss.all_reductions)
