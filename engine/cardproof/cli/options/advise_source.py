"""What a player has seen of the game that the options name."""

from functools import partial
from typing import NamedTuple

from cardproof.canfield import Move, State, View
from cardproof.canfield.formats import parse_file, read_position
from cardproof.canfield.formats.typed.move_list import parse_moves
from cardproof.canfield.formats.typed.replay import replay
from cardproof.canfield.view import Sees, apply_unless_it_shows_a_card
from cardproof.cards import UNSEEN
from cardproof.cli.options.after import play_file
from cardproof.cli.options.deal_source import DealSource
from cardproof.cli.terminal import plain_warnings
from cardproof.words import counted


class Seen(NamedTuple):
    view: View
    name: str
    note: str | None


def seen_in(
    source: DealSource, after: str | None, auto_deal: bool | None, as_seen: bool, sees: Sees
) -> Seen:
    start = source.state() if source.file is None else _read(source.file, source, as_seen, sees)
    note = None
    if isinstance(start, View):
        view, moves = (start, []) if after is None else _follow(start, after, bool(auto_deal))
    else:
        listed = [] if after is None else play_file(after, source, start, auto_deal).moves
        moves = [move for move, _ in listed]
        view = View.of(start, moves, sees=sees)
        if source.file is not None and view.unseen:
            note = (
                "the file names every card, but only those that a player sees are used. "
                f"If you have seen others, write {UNSEEN} for the rest, or add --as-seen."
            )
    played = "" if after is None else f", after your {counted(len(moves), 'move')}"
    return Seen(view, f"{source}{played}", note)


def _read(path: str, source: DealSource, as_seen: bool, sees: Sees) -> State | View:
    with plain_warnings():
        return parse_file(
            path, partial(read_position, rules=source.rules, sees=sees, as_seen=as_seen)
        )


def _follow(view: View, path: str, auto_deal: bool) -> tuple[View, list[Move]]:
    start = view.sample(seed=0)

    def watch(move: Move) -> None:
        nonlocal view
        view = apply_unless_it_shows_a_card(view, move)

    def play(content: bytes) -> list[Move]:
        listed = parse_moves(content, start.rules)
        return [move for move, _ in replay(start, listed, auto_deal=auto_deal, watch=watch).moves]

    with plain_warnings():
        moves = parse_file(path, play)
    return view, moves
