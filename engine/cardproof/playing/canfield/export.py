"""A game's moves as a file for `canfield-solve --after`."""

import re
import shlex
import sys
from collections.abc import Callable
from pathlib import Path

from cardproof.canfield import dumps
from cardproof.canfield.formats.typed.move_list import format_moves
from cardproof.display.canfield.words import rules_as_arguments
from cardproof.files import atomic_writer
from cardproof.playing.canfield.game import Game
from cardproof.playing.store import unused_path


def export(game: Game, folder: Path) -> str:
    """Write the moves to a new file in `folder`. Returns the command that reviews them."""
    command, texts = exported(game, lambda name: unused_path(folder / name))
    for path, text in texts.items():
        with atomic_writer(path) as file:
            file.write(text.encode(errors="replace"))
    return command


def exported(game: Game, path_for: Callable[[str], Path]) -> tuple[str, dict[Path, str]]:
    """That command, and the text of each file that it reads."""
    deal, texts = game.deal, {}
    if deal.kind == "file":
        # The player's own file may have changed or gone since the game began.
        cards = path_for("canfield-deal.json")
        texts[cards] = dumps(deal.start)
        stem, source = cards.stem, ["--file", str(cards)]
    elif deal.kind == "pysol":
        stem, source = f"canfield-pysol-{deal.name}", ["--pysol", str(deal.name), "--no-auto-deal"]
    else:
        stem, source = f"canfield-{deal.name}", ["--seed", str(deal.name)]
    path = path_for(f"{stem}-moves.txt")
    arguments = [*source, *rules_as_arguments(game.rules), "--after", str(path)]
    command = _as_typed(["canfield-solve", *arguments])
    return command, texts | {path: format_moves(game.moves, comment=command)}


def _as_typed(words: list[str]) -> str:
    """Windows' `cmd` knows only double quotes, and no path there can hold one."""
    if sys.platform == "win32":
        return " ".join(
            word if re.fullmatch(r"[\w.:/\\-]+", word) else f'"{word}"' for word in words
        )
    return shlex.join(words)
