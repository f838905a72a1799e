"""What the game says about a position, and how it words hints and the solver's findings."""

from itertools import groupby

from cardproof.canfield import State
from cardproof.canfield.moves import REDEAL
from cardproof.display.words import card_name, counted, gain
from cardproof.play.art import key_name
from cardproof.play.canfield.advice import FairPlan, Plan, Step
from cardproof.play.canfield.endings import only_pointless_moves
from cardproof.play.canfield.game import Game
from cardproof.play.canfield.keys import keys_for, run_name, target_key
from cardproof.solver import Verdict


def situation(game: Game) -> str:
    """A standing remark on the stock or on being stuck, if there is one to make."""
    state = game.state
    if state.is_stuck:
        return "You are stuck: no card can be played, however you deal. Esc ends the game."
    if only_pointless_moves(game.view):
        return "Only pointless moves remain: no more cards can go up. Esc ends the game."
    if state.stock or state.is_won:
        return ""
    if any(move.kind == "redeal" for move in state.legal_moves()):
        limit = state.rules.passes
        again = "" if limit is None else f", for pass {state.redeals + 2} of {limit}"
        return f"You have gone through the stock. Space turns the waste over{again}."
    return "You have gone through the stock, and there is no more to deal."


def directions(state: State, step: Step) -> tuple[str, str]:
    """A hint's moves in words, and the keys that play them."""
    *deals, last = step
    for move in deals:
        state = state.apply(move)
    if last.card is None:
        words = "turn the waste over" if step == (REDEAL,) else "deal, to see more of the stock"
    else:
        place = f"{'foundation' if last.pile is None else 'pile'} {key_name(target_key(last))}"
        if deals:
            words = f"deal until {card_name(last.card)} shows, then move it to {place}"
        else:
            words = f"move {run_name(state, last.card)} to {place}"
    keys = map(key_name, [*map(target_key, deals), *keys_for(state, last)])
    runs = ((key, len(list(run))) for key, run in groupby(keys))
    typed = " ".join(key if times == 1 else f"{key} x{times}" for key, times in runs)
    return words, typed


def worth(plan: FairPlan) -> str:
    dollars = gain(round(plan.expected_net))
    return f"Judged only by the cards seen so far, this game is worth about {dollars}."


def aim(plan: Plan) -> str:
    net = gain(plan.result.net)
    return (
        "The solver sees the hidden cards: "
        + {
            Verdict.WINNABLE: "this leads to a win.",
            Verdict.UNWINNABLE: f"there is no win, but this leads to {net}.",
            Verdict.UNKNOWN: f"no win found, but this leads to {net}.",
        }[plan.result.verdict]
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
