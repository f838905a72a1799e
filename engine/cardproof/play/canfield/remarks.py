"""What the game says about a position, and which keys play a hint."""

import re
from itertools import groupby
from typing import Final

from cardproof.canfield import State
from cardproof.canfield.moves import REDEAL
from cardproof.display.canfield.findings import review_in_words
from cardproof.display.canfield.notes import bars, chances_in_words
from cardproof.display.canfield.solution import PlayedGame
from cardproof.play.art import key_name
from cardproof.play.canfield.keys import TABLEAU_KEYS, keys_for, run_name, target_key
from cardproof.playing.canfield.advice import Step
from cardproof.playing.canfield.endings import only_pointless_moves
from cardproof.playing.canfield.game import Game
from cardproof.words import card_name, with_symbols

_GRAPH_WIDTH: Final = 50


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


def review_pages(played: PlayedGame) -> list[tuple[str, ...]]:
    """Each is a title and paragraphs: the game, and then each move that mattered."""
    whole, *moves = map(_as_on_the_table, review_in_words(played))
    chances = played.review.chances
    graph = ("", chances_in_words(chances), bars(chances, _GRAPH_WIDTH)) if played.moves else ()
    pages = [(f"Review: {n} of {len(moves)}", text) for n, text in enumerate(moves, start=1)]
    return [("Review", whole, *graph), *pages]


def _as_on_the_table(text: str) -> str:
    """The piles have letters there, and F is one of them."""
    text = re.sub(r">F\b", " up", text)
    return with_symbols(
        re.sub(r">T([1-4])", lambda it: f" to {TABLEAU_KEYS[int(it[1]) - 1].upper()}", text)
    )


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
