"""Claims about the opening table of every pack."""

from collections.abc import Mapping, Sequence

from cardproof_proofs.canfield.any_table import real_numbering
from cardproof_proofs.canfield.pictures import picture
from cardproof_proofs.canfield.symbols import ANY_RULES, CARD_DEALT, TURN_OF
from cardproof_proofs.canfield.unknowns import OPENING
from cardproof_proofs.logic.claims import Claim, Example, Search
from cardproof_proofs.logic.instances import ForAll, with_instances
from cardproof_spec.canfield.cards import PACK_SIZE, is_card
from cardproof_spec.canfield.dealing import is_ready_to_deal
from cardproof_spec.canfield.rules import is_supported
from cardproof_spec.logic import And, Between, Bool, Implies, Int


def for_any_pack(then: Bool | Mapping[str, Bool], given: Sequence[Bool] = ()) -> Claim:
    """A claim about `OPENING`, which is dealt from the 52 cards in any order that is ready."""
    return Claim(
        given=[is_supported(ANY_RULES), is_ready_to_deal(ANY_RULES, CARD_DEALT), *given],
        then=then,
        show=lambda example: picture(example, ANY_RULES, OPENING, ()),
        for_all=_SHUFFLED,
        complete=_whole_example,
    )


def _card_is_dealt(card: Int) -> Bool:
    turn = TURN_OF(card)
    return Implies(is_card(card), And(Between(0, turn, PACK_SIZE - 1), CARD_DEALT(turn) == card))


def _turn_deals_its_own_card(turn: Int) -> Bool:
    card = CARD_DEALT(turn)
    return Implies(Between(0, turn, PACK_SIZE - 1), And(is_card(card), TURN_OF(card) == turn))


_SHUFFLED = (ForAll(TURN_OF, _card_is_dealt), ForAll(CARD_DEALT, _turn_deals_its_own_card))


def _whole_example(formulas: Sequence[Bool], search: Search) -> Example | None:
    """Keep the cards that a first model places, and deal the others in order."""
    sketch = search(with_instances(formulas, _SHUFFLED))
    if sketch is None:
        return None
    everything = range(PACK_SIZE)
    turns = {card: sketch.number(TURN_OF(card)) for card in everything}
    placed = {
        turn: card
        for card, turn in turns.items()
        if turn in everything and sketch.number(CARD_DEALT(turn)) == card
    }
    spare = (card for card in everything if card not in placed.values())
    pack = [placed[turn] if turn in placed else next(spare) for turn in everything]
    pins = (And(CARD_DEALT(turn) == card, TURN_OF(card) == turn) for turn, card in enumerate(pack))
    return search([*formulas, *pins, real_numbering()])
