"""A game's moves as a file for `canfield-solve --after`."""

import shlex
from pathlib import Path

from cardproof.canfield import Rules
from cardproof.canfield.move_list import format_moves
from cardproof.canfield.rules import FIELDS, rule_fields
from cardproof.files import atomic_writer
from cardproof.play.canfield.game import Game
from cardproof.play.canfield.store import unused_path


def export(game: Game, folder: Path) -> str:
    """Write the moves to a new file in `folder`. Returns the command that reviews them."""
    path = unused_path(folder / f"canfield-{game.seed}-moves.txt")
    command = shlex.join(
        ["canfield-solve", "--seed", str(game.seed), *_flags(game.rules), "--after", str(path)]
    )
    with atomic_writer(path) as file:
        file.write(format_moves(game.moves, comment=command).encode(errors="replace"))
    return command


def _flags(rules: Rules) -> list[str]:
    if rules.name != "custom":
        return ["--rules", rules.name]
    fields = rule_fields(rules).items()
    return [word for name, value in fields for word in FIELDS[name].arguments(value)]
