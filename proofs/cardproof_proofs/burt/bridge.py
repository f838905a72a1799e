"""What a layout of the engine means in the spec, whether it is concrete or symbolic."""

from collections.abc import Mapping
from typing import Any, Final

from cardproof import burt
from cardproof.burt.transition import Hand, Layout
from cardproof.cards import PACK
from cardproof_proofs.burt.stand_ins import SymCard, SymCardSet
from cardproof_proofs.symbolic import term_of
from cardproof_spec.burt import cards
from cardproof_spec.burt import table as spec
from cardproof_spec.burt.play import Step
from cardproof_spec.logic import And, Bool, Iff, Not

RULES: Final[Mapping[str, spec.Rules]] = {"fair": spec.FAIR, "original": spec.ORIGINAL}
PHASES: Final[Mapping[str, int]] = {
    "bet": spec.BETTING,
    "deal": spec.DEALING,
    "choice": spec.CHOOSING,
    "player-draw": spec.PLAYER_DRAWS,
    "computer-draw": spec.COMPUTER_DRAWS,
    "over": spec.OVER,
}


def meaning(layout: Layout) -> spec.Table:
    used: Any = layout.used
    return spec.Table(
        phase=PHASES[layout.phase],
        player_bank=term_of(layout.player_bank),
        computer_bank=term_of(layout.computer_bank),
        stake=term_of(layout.stake),
        player=_hand(layout.player),
        computer=_hand(layout.computer),
        used=used.table.used if isinstance(used, SymCardSet) else tuple(c in used for c in PACK),
        shuffles=term_of(layout.shuffles),
    )


def agrees(step: Step, before: Layout, after: Layout) -> Bool:
    """The step is legal, leads to `after`, and is on record there if it settles a hand."""
    if after.last_hand is before.last_hand:
        recorded = Not(step.settles)
    else:
        recorded = after.last_hand is not None and _records(step, after.last_hand)
    return And(step.is_legal, spec.same_table(meaning(after), step.after), recorded)


def perform(table: burt.Table, action: spec.Action) -> burt.Table:
    """Take a concrete action of the spec through the engine's public interface."""
    if action.kind == spec.BET:
        return table.bet(action.what)
    if action.kind == spec.DEAL:
        return table.deal(PACK[action.what])
    return table.choose(draw=action.kind == spec.DRAW)


def _records(step: Step, hand: Hand) -> Bool:
    shown = step.played
    return And(
        {"win": step.player_wins, "lose": step.player_loses, "push": step.is_push}[hand.outcome],
        term_of(hand.stake) == shown.stake,
        spec.same_hand(_hand(hand.player_cards), shown.player),
        spec.same_hand(_hand(hand.computer_cards), shown.computer),
        term_of(hand.player_total) == cards.total(shown.player),
        term_of(hand.computer_total) == cards.total(shown.computer),
        term_of(hand.gain) == step.gain,
        Iff(term_of(hand.reshuffled), step.reshuffles),
    )


def _hand(held: tuple[Any, ...]) -> cards.Hand:
    numbers = (card.number if isinstance(card, SymCard) else PACK.index(card) for card in held)
    return (*numbers, *cards.EMPTY_HAND[len(held) :])
