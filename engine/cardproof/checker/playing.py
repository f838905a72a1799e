"""Has the engine play a certificate's moves, so that a fault can be named."""

from cardproof.certificate.claims import Claim, Flaw
from cardproof.errors import IllegalMoveError


def confirm_line(claim: Claim, cards: int) -> None:
    state = claim.state
    for number, move in enumerate(claim.moves, start=1):
        try:
            state = state.apply(move)
        except IllegalMoveError as error:
            raise Flaw(f"move {number} is illegal: {error}") from None
    if state.foundation_cards < cards:
        raise Flaw(f"its moves put up only {state.foundation_cards} of the {cards} cards")
