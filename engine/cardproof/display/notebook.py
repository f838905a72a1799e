"""What `print` and notebooks show of states, views, tables and results."""

from html import escape
from typing import Final

from cardproof import burt
from cardproof.canfield import State, View
from cardproof.canfield.move_list import format_inline
from cardproof.canfield.view import UNSEEN
from cardproof.cards import Card
from cardproof.display import svg_board, svg_cards
from cardproof.display.text_board import board_lines
from cardproof.display.words import counted, dollars, gain
from cardproof.solver.result import Result

_Position = State | View | burt.Table | burt.View

_BURT_SIZE: Final = 300, 300


def as_text(position: _Position) -> str:
    if isinstance(position, State | View):
        return "\n".join(board_lines(position))
    heading, sides = _burt(position)
    hands = (" ".join(str(card or UNSEEN) for card in cards) or "--" for _, cards in sides)
    rows = (f"{name:32}{hand}" for (name, _), hand in zip(sides, hands, strict=True))
    return "\n".join([heading, *rows])


def as_svg(position: _Position) -> str:
    if isinstance(position, State | View):
        return svg_board.board_svg(position)
    heading, sides = _burt(position)
    parts = [svg_board.caption(12, 22, heading)]
    for top, (name, cards) in zip((56, 190), sides, strict=True):
        faces = [svg_cards.face(card) if card else svg_cards.BACK for card in cards]
        parts.append(svg_board.caption(12, top - 8, name))
        for place, drawing in enumerate(faces or [svg_cards.SPACE] * 2):
            parts.append(svg_board.placed(12 + 79 * place, top, drawing))
    return svg_board.picture(*_BURT_SIZE, as_text(position), "".join(parts))


def result_text(result: Result) -> str:
    cards = counted(result.foundation_cards, "card")
    card_moves = sum(move.card is not None for move in result.moves)
    line = (
        f"{counted(card_moves, 'card move')} and {counted(len(result.moves) - card_moves, 'deal')}"
    )
    return f"{result.verdict} ({result.method}): {cards} up, net {gain(result.net)}, in {line}"


def result_html(result: Result) -> str:
    line = escape(format_inline(result.moves))
    moves = f"<details><summary>The moves</summary><code>{line}</code></details>" * bool(line)
    return f"<div><p>{escape(result_text(result))}</p>{moves}</div>"


def _burt(
    position: burt.Table | burt.View,
) -> tuple[str, list[tuple[str, tuple[Card | None, ...]]]]:
    """As the player sees it: a heading, and each side's name and cards."""
    view = position.view() if isinstance(position, burt.Table) else position

    def side(name: str, bank: int, total: int | None, has_cards: bool) -> str:
        return f"{name} {dollars(bank)}" + (
            f", total {total}" if has_cards and total is not None else ""
        )

    return f"Phase: {view.phase}; stake {dollars(view.stake)}", [
        (
            side("Computer", view.computer_bank, view.computer_total, bool(view.computer_cards)),
            view.computer_cards,
        ),
        (
            side("Player", view.player_bank, view.player_total, bool(view.player_cards)),
            view.player_cards,
        ),
    ]
