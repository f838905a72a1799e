"""What an author writes for their engine, and how its answers differ from ours."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Final, Protocol

from cardproof.canfield import Move, State
from cardproof.canfield.state import as_pile
from cardproof.cards import Card
from cardproof.errors import IllegalMoveError, InvalidInputError, quoted

_ROWS: Final = ("foundations", "tableau")
_PILES: Final = ("reserve", "stock", "waste")
_OPTIONAL: Final = ("redeals", "foundation_cards", "net", "is_won", "is_stuck")


class Adapter(Protocol):
    """One game in your engine. Its class is called with the `State` at which to set it up."""

    def legal_moves(self) -> Iterable[Move | str]:
        """Each move that your engine allows now, such as `deal`, `7H>F` or `7H>T2`."""

    def play(self, move: Move, /) -> object:
        """Make one of those moves."""

    def position(self) -> Mapping[str, object] | State:
        """`foundations`, `tableau`, `reserve`, `stock` and `waste`, as `State` takes them.

        Any of `redeals`, `foundation_cards`, `net`, `is_won` and `is_stuck` is compared too.
        """


MakeAdapter = Callable[[State], Adapter]


def difference(adapter: Adapter, state: State) -> str | None:
    """The first way in which the adapter's game is not at `state`, in words."""
    return _other_position(adapter.position(), state) or _other_moves(adapter.legal_moves(), state)


def _other_position(position: Any, state: State) -> str | None:
    if isinstance(position, State):
        position = {key: getattr(position, key) for key in _ROWS + _PILES}
    _check_keys(position)
    for key in _ROWS:
        theirs, ours = list(position[key]), getattr(state, key)
        if len(theirs) != len(ours):
            return f"your {key} has {len(theirs)} piles, not {len(ours)}"
        for index, (their_pile, our_pile) in enumerate(zip(theirs, ours, strict=True)):
            if found := _other_pile(f"{key}[{index}]", as_pile(their_pile), our_pile):
                return found
    for key in _PILES:
        if found := _other_pile(key, as_pile(position[key]), getattr(state, key)):
            return found
    for key in _OPTIONAL:
        if key in position and position[key] != (value := getattr(state, key)):
            return f"your {key} is {quoted(position[key])}, and should be {value}"
    return None


def _check_keys(position: object) -> None:
    if not isinstance(position, Mapping):
        raise InvalidInputError(f"position() must return a dict, not {quoted(position)}")
    if missing := [key for key in _ROWS + _PILES if key not in position]:
        raise InvalidInputError(f"position() gives no {missing[0]!r}")
    if unknown := [key for key in position if key not in _ROWS + _PILES + _OPTIONAL]:
        raise InvalidInputError(
            f"position() gives {quoted(unknown[0])}; besides the piles, "
            f"it may give {', '.join(_OPTIONAL)}"
        )


def _other_pile(name: str, theirs: tuple[Card, ...], ours: tuple[Card, ...]) -> str | None:
    if theirs == ours:
        return None
    their_text, our_text = (" ".join(map(str, pile)) or "empty" for pile in (theirs, ours))
    hint = " (the last card of a pile is its top)" if theirs == ours[::-1] else ""
    return f"your {name} is {their_text}, and should be {our_text}{hint}"


def _other_moves(moves: Iterable[Move | str], state: State) -> str | None:
    theirs, ours = list(map(Move.parse, moves)), state.legal_moves()
    for move in theirs:
        try:
            state.apply(move)
        except IllegalMoveError as error:
            return f"your engine allows {move}, but {error.reason}"
    missed = next((move for move in ours if move not in theirs), None)
    return None if missed is None else f"your engine does not allow {missed}, which is legal"
