"""A game's moves as a file for `canfield-solve --after`."""

import shlex
from pathlib import Path

from cardproof.canfield.move_list import format_moves
from cardproof.display.words import rules_as_arguments
from cardproof.files import atomic_writer
from cardproof.play.canfield.game import Game
from cardproof.play.canfield.store import unused_path


def export(game: Game, folder: Path) -> str:
    """Write the moves to a new file in `folder`. Returns the command that reviews them."""
    path = unused_path(folder / f"canfield-{game.seed}-moves.txt")
    deal = ["--seed", str(game.seed), *rules_as_arguments(game.rules)]
    command = shlex.join(["canfield-solve", *deal, "--after", str(path)])
    with atomic_writer(path) as file:
        file.write(format_moves(game.moves, comment=command).encode(errors="replace"))
    return command
