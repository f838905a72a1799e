"""What the game says about a position, and which keys play a hint."""

from itertools import groupby

from cardproof.canfield import State
from cardproof.canfield.moves import REDEAL
from cardproof.play.art import key_name
from cardproof.play.canfield.keys import keys_for, run_name, target_key
from cardproof.playing.canfield.advice import Step
from cardproof.playing.canfield.endings import only_pointless_moves
from cardproof.playing.canfield.game import Game
from cardproof.words import card_name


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
