"""What the game says about a position and about the solver's findings."""

import re

from cardproof.canfield import Move, State
from cardproof.display.words import counted, gain
from cardproof.play.art import key_name
from cardproof.play.canfield.advice import Plan
from cardproof.play.canfield.keys import keys_for, run_name, target_key
from cardproof.solver import Verdict


def situation(state: State) -> str:
    """A standing remark on the stock or on being stuck, if there is one to make."""
    if state.is_stuck:
        return "You are stuck: no card can be played, however you deal. Esc ends the game."
    if state.stock or state.is_won:
        return ""
    if any(move.kind == "redeal" for move in state.legal_moves()):
        return "You have gone through the stock. Space turns the waste over."
    return "You have gone through the stock, and there is no more to deal."


def hint(state: State, plan: Plan) -> str:
    result, move = plan.result, plan.next_move.get(state)
    if move is None:
        return outlook(state, plan)
    keys = " ".join(map(key_name, keys_for(state, move)))
    keys = re.sub(r"↑( ↑){3,}", lambda ups: f"↑x{ups[0].count('↑')}", keys)
    aim = {
        Verdict.WINNABLE: "this leads to a win",
        Verdict.UNWINNABLE: f"there is no win, but this leads to {gain(result.net)}",
        Verdict.UNKNOWN: f"no win found, but this leads to {gain(result.net)}",
    }[result.verdict]
    return (
        f"Hint: {_in_words(state, move)}. Press {keys}, or Enter. "
        f"The solver sees the hidden cards: {aim}."
    )


def outlook(state: State, plan: Plan) -> str:
    """The answer to "can this still be won?"."""
    result = plan.result
    if result.verdict is Verdict.WINNABLE:
        return "Yes, this can still be won, says the solver, which sees the hidden cards."
    verdict = (
        "No, this cannot be won, even by the solver, which sees the hidden cards."
        if result.verdict is Verdict.UNWINNABLE
        else "Unknown: the solver, which sees the hidden cards, could not decide in time."
    )
    if more := result.foundation_cards - state.foundation_cards:
        best = "The best play" if result.best_proved else "The best play that it found"
        return f"{verdict} {best} puts up {counted(more, 'more card')}, for {gain(result.net)}."
    if result.best_proved:
        return f"{verdict} No more cards can reach the foundations."
    return f"{verdict} It found no way to put up another card."


def _in_words(state: State, move: Move) -> str:
    if move.card is None:
        return "deal" if move.kind == "deal" else "turn the waste over"
    place = "foundation" if move.pile is None else "pile"
    return f"move {run_name(state, move.card)} to {place} {key_name(target_key(move))}"
