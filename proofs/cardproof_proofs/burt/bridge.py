"""What a layout of the engine means in the spec, whether it is concrete or symbolic."""

from collections.abc import Mapping
from typing import Any, Final, cast

from cardproof import burt
from cardproof.burt.transition import Hand, Layout, Outcome, Phase
from cardproof.cards import PACK
from cardproof_proofs.burt.stand_ins import SymCard, SymCardSet
from cardproof_proofs.symbolic import SymInt, term_of
from cardproof_spec.burt import cards
from cardproof_spec.burt import table as spec
from cardproof_spec.burt.play import Step
from cardproof_spec.logic import And, Bool, Iff, Not

RULES: Final[Mapping[burt.Rules, spec.Rules]] = {
    burt.Rules.FAIR: spec.FAIR,
    burt.Rules.ORIGINAL: spec.ORIGINAL,
}
PHASES: Final[Mapping[Phase, int]] = {
    Phase.BET: spec.BETTING,
    Phase.DEAL: spec.DEALING,
    Phase.CHOICE: spec.CHOOSING,
    Phase.PLAYER_DRAW: spec.PLAYER_DRAWS,
    Phase.COMPUTER_DRAW: spec.COMPUTER_DRAWS,
    Phase.OVER: spec.OVER,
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


def symbolic_layout(table: spec.Table) -> Layout:
    """The inverse of `meaning`, for a table whose phase and empty places are known."""

    def held(hand: cards.Hand) -> tuple[SymCard, ...]:
        return tuple(SymCard(card) for card in hand if card is not cards.NO_CARD)

    return cast(Any, Layout)(  # type: ignore[no-any-return]
        phase=next(phase for phase, number in PHASES.items() if number == table.phase),
        player_bank=SymInt(table.player_bank),
        computer_bank=SymInt(table.computer_bank),
        stake=SymInt(table.stake),
        player=held(table.player),
        computer=held(table.computer),
        used=SymCardSet(table),
        shuffles=SymInt(table.shuffles),
        last_hand=object(),  # opaque: play may carry it along, but not look at it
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
        {
            Outcome.WIN: step.player_wins,
            Outcome.LOSE: step.player_loses,
            Outcome.PUSH: step.is_push,
        }[hand.outcome],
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
