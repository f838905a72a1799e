"""Source, then target: the keys and clicks that add up to one move."""

from dataclasses import replace

from cardproof.canfield import Move, State
from cardproof.errors import InvalidInputError
from cardproof.play.art import key_name
from cardproof.play.canfield.keys import (
    PILE_KEYS,
    RESERVE_KEY,
    TABLEAU_KEYS,
    WASTE_KEY,
    Grip,
    move_for,
    pile_at,
    run_name,
    tableau_keys,
)
from cardproof.play.canvas import Spot

PICKER_KEYS = (*PILE_KEYS, "t", "up", "down")


class Picker:
    def __init__(self) -> None:
        self.grip: Grip | None = None
        self._wants_pile = False

    @property
    def is_busy(self) -> bool:
        return self._wants_pile or self.grip is not None

    def clear(self) -> None:
        self.grip, self._wants_pile = None, False

    def prompt(self, state: State) -> str:
        if self.grip is not None:
            return f"Move {run_name(state, self.grip.card)} to which pile? Esc cancels."
        last = key_name(tableau_keys(state)[-1])
        return f"Move which whole pile, E to {last}? Esc cancels." if self._wants_pile else ""

    def press(self, state: State, spot: Spot) -> Move | None:
        """Take one of `PICKER_KEYS`. Returns the move once it is complete, legal or not."""
        grip, wants_pile = self.grip, self._wants_pile
        if spot.key in ("up", "down"):
            self._shift(state, -1 if spot.key == "up" else 1)
            return None
        self.clear()
        if spot.key == "t":
            self._wants_pile = not wants_pile
        elif grip is None:
            self.grip = _pick_up(state, spot, as_pile=wants_pile)
        elif spot.key != grip.key:
            if spot.key in (RESERVE_KEY, WASTE_KEY):
                raise InvalidInputError("No card is played to the reserve or the waste.")
            return move_for(state, grip, spot.key)
        elif spot.card is not None and spot.card != grip.card:
            self.grip = Grip(spot.key, spot.card)
        return None

    def _shift(self, state: State, step: int) -> None:
        if self.grip is not None and self.grip.key in TABLEAU_KEYS:
            pile = pile_at(state, self.grip.key)
            depth = min(max(pile.index(self.grip.card) + step, 0), len(pile) - 1)
            self.grip = replace(self.grip, card=pile[depth], as_pile=False)


def _pick_up(state: State, spot: Spot, *, as_pile: bool) -> Grip:
    pile = pile_at(state, spot.key)
    *others, last = map(key_name, tableau_keys(state))
    if spot.key in TABLEAU_KEYS[state.rules.piles :]:
        raise InvalidInputError(f"There is no pile {key_name(spot.key)} under these rules.")
    if as_pile and spot.key not in TABLEAU_KEYS:
        raise InvalidInputError(f"T moves a tableau pile: {', '.join(others)} or {last}.")
    if not pile:
        raise InvalidInputError(f"Pile {key_name(spot.key)} is empty.")
    return Grip(spot.key, pile[0] if as_pile else spot.card or pile[-1], as_pile)
