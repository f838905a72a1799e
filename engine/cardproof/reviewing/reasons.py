"""Why a move was a mistake, in a player's words. No sentence starts as a move could."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Final

from cardproof.canfield.dealing import deals_until
from cardproof.canfield.moves import Move
from cardproof.canfield.state import State
from cardproof.canfield.transition import PACK_SIZE
from cardproof.canfield.view import View
from cardproof.cards import Card
from cardproof.reviewing.hindsight import Setback
from cardproof.reviewing.samples import Samples
from cardproof.words import counted

BAD_LUCK: Final = "The cards seen by then gave no clear reason against it."
ON_ADVICE: Final = "The advice made it too, since the better line is very hard to find."


def sampled_mistake(view: View, move: Move, better: Sequence[Move], samples: Samples) -> str:
    orders = f"{'all' if samples.are_all else 'a sample of'} {len(samples.advised)}"
    tried = f"Of {orders} ways that the {len(view.unseen)} unseen cards could lie"
    if samples.counts_wins:
        advised, played = samples.advised.count(0), samples.played.count(0)
        evidence = f"{tried}, it leaves {played} with no way to win, and the better line {advised}."
    else:
        gaps = samples.gaps
        more, less = sum(gap > 0 for gap in gaps), sum(gap < 0 for gap in gaps)
        evidence = f"{tried}, the better line pays more in {more}, and less in {less}."
    return _with_harm(view, move, better, evidence)


def known_mistake(view: View, move: Move, setback: Setback) -> str:
    more = counted(setback.cards_before - setback.cards_after, "more card")
    gain = "wins" if setback.cards_before == PACK_SIZE else f"puts up {more}"
    return _with_harm(
        view, move, setback.better, f"Every card was known, and the better line {gain}."
    )


def _with_harm(view: View, move: Move, better: Sequence[Move], evidence: str) -> str:
    state = view.sample(seed=0)  # any will do, since the line moves only cards that were seen
    return " ".join(filter(None, (next(_harms(state, move, better), ""), evidence)))


def _harms(state: State, move: Move, better: Sequence[Move]) -> Iterator[str]:
    """What the move takes from the better line, in the order that the line would miss it."""
    after = state.apply(move)
    covered = () if move.pile is None else state.tableau[move.pile][-1:]
    for before, wanted in zip(accumulate(better, State.apply, initial=state), better, strict=False):
        if wanted == move:
            return
        if (card := wanted.card) is None:
            continue
        under = None if wanted.pile is None else before.tableau[wanted.pile][-1:]
        if card is move.card:
            yield f"It sends {card} to the wrong place: {_place_for(under)} was better."
        elif card in covered and wanted.pile is None:
            yield f"It covers {card}, which was wanted on its foundation."
        elif under and under == covered:
            yield f"It covers {under[0]}, on which {card} was to go."
        elif under and under[0] is move.card and move.pile is None:
            yield f"It sends {move.card} up, though {card} was to go on it."
        elif under == () and move.pile is not None and not covered and () not in after.tableau:
            yield f"It fills the space that {card} needed."
        elif _can_be_dealt(state, card) and not _can_be_dealt(after, card):
            yield (
                f"It passes over {card}, which could have been played."
                if move.card is None
                else f"It changes which cards the deals show, and puts {card} out of reach."
            )


def _place_for(under: tuple[Card, ...] | None) -> str:
    return "its foundation" if under is None else f"the place on {under[0]}" if under else "a space"


def _can_be_dealt(state: State, card: Card) -> bool:
    return card in state.stock + state.waste and deals_until(state, card) is not None
