"""What `cardproof batch` says to each kind of request."""

from collections.abc import Callable, Iterable
from itertools import accumulate
from typing import Any, TypeVar

from cardproof.batch.lines import json_line
from cardproof.batch.request import Defaults, Request, parse_request
from cardproof.canfield import Move, State, View
from cardproof.canfield.formats.position import position_fields
from cardproof.canfield.formats.typed.replay import ListedMove
from cardproof.canfield.state import after_moves
from cardproof.canfield.view import apply_unless_it_shows_a_card, with_stock_seen
from cardproof.display.canfield.advice_json import advice_fields
from cardproof.display.canfield.solution import PlayedGame, Solution
from cardproof.display.canfield.solution_json import json_report
from cardproof.errors import CardproofError, IllegalMoveError, InvalidInputError, printable
from cardproof.player import advise
from cardproof.player.grade import grade_of
from cardproof.playing.canfield.endings import is_seen_to_be_stuck, only_pointless_moves
from cardproof.reviewing.api import judged
from cardproof.solver import solve
from cardproof.solver.review import review_positions

_Position = TypeVar("_Position", State, View)


def reply(defaults: Defaults, number: int, line: bytes) -> dict[str, object]:
    """The answer to the line with that number, or its `error`."""
    echo: dict[str, object] = {}
    try:
        fields, repeated = json_line(line)
        if "id" in fields and "id" not in repeated:
            echo["id"] = fields["id"]
        return echo | answer(parse_request(fields, repeated, defaults))
    except CardproofError as error:
        cause = str(error)
    except Exception as error:  # the caller is waiting for a line, and may have more to ask
        cause = printable(f"internal error, please report it: {type(error).__name__}: {error}")
    return echo | {"error": cause, "line": number}


def answer(request: Request) -> dict[str, object]:
    start, moves = request.start, request.moves
    if isinstance(start, View):
        view = _played(start, moves, apply_unless_it_shows_a_card)
        if request.has_seen_stock:  # the sample fills only the buried reserve, which is then hidden
            view = with_stock_seen(view.sample(seed=0), request.sees)
        return _legal(view) if request.task == "legal" else _advice(view, request.effort)
    try:
        end = after_moves(start, moves)
    except IllegalMoveError:
        end = _played(start, moves, State.apply)  # slower, but it names the move by its number
    if request.task == "solve":
        return json_report(_solution(request, start, end))
    if request.task == "legal":
        return _legal(end)
    if request.task == "grade":
        limits = request.time_limit, request.memory_limit, None, request.state_limit
        return {"grade": grade_of(end, *limits), "rules": end.rules.name}
    if request.has_seen_stock:
        return _advice(with_stock_seen(end, request.sees), request.effort)
    return _advice(View.of(start, moves, sees=request.sees), request.effort)


def _advice(view: View, effort: int) -> dict[str, object]:
    return advice_fields(view, advise(view, effort), effort)


def _legal(end: State | View) -> dict[str, object]:
    view = end if isinstance(end, View) else with_stock_seen(end)
    moves = end.legal_moves()
    is_stuck = not any(move.card for move in moves) and is_seen_to_be_stuck(view)
    goes_up = any(move.kind == "foundation" for move in moves)
    return {
        "legal_moves": list(map(str, moves)),
        "is_won": end.is_won,
        "is_stuck": is_stuck,
        "only_pointless_moves": False if goes_up else only_pointless_moves(view),
        "position": position_fields(end),
        "foundation_cards": end.foundation_cards,
        "net": end.net,
        "rules": end.rules.name,
    }


def _solution(request: Request, start: State, end: State) -> Solution:
    names = "time_limit", "memory_limit", "state_limit", "best", "short"
    options: dict[str, Any] = {name: getattr(request, name) for name in names}
    if not request.review:
        return Solution(end, solve(end, **options), origin=request.origin)
    positions = list(accumulate(request.moves, State.apply, initial=start))
    found = review_positions(positions, request.moves, **options).review
    if request.fair:
        found = judged(found, positions, request.moves, View.of(start, sees=request.sees))
    game = PlayedGame([ListedMove(move, 1) for move in request.moves], positions, found)
    return Solution(end, found.result, game, origin=request.origin)


def _played(
    position: _Position, moves: Iterable[Move], apply: Callable[[_Position, Move], _Position]
) -> _Position:
    for number, move in enumerate(moves, start=1):
        try:
            position = apply(position, move)
        except IllegalMoveError as error:
            raise InvalidInputError(f"move {number}: {error}") from None
    return position
