"""A game's save file. What cannot be saved safely is not saved, and the player is told."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import BinaryIO, Final, Generic, Protocol, Self, TypeVar

from cardproof.errors import CardproofError, FileError, NeedsUpgradeError
from cardproof.files import atomic_writer, read_bytes
from cardproof.playing.save_json import NewerFormatError

_MOST_BYTES: Final = 16 * 2**20

_Record = TypeVar("_Record")


def data_folder() -> Path:
    from platformdirs import user_data_path  # the web app has no folder, and does not ship this

    chosen = os.environ.get("CARDPROOF_DATA_DIR")
    return Path(chosen) if chosen else user_data_path("cardproof", appauthor=False)


def unused_path(path: Path) -> Path:
    """`path`, or else the first of name-2, name-3, ... that does not exist."""
    numbered = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(candidate for candidate in numbered if not os.path.lexists(candidate))


@dataclass(frozen=True, slots=True)
class SaveFormat(Generic[_Record]):
    """What differs between the games' files."""

    game: str
    empty: _Record
    encode: Callable[[_Record], bytes]
    decode: Callable[[bytes], _Record]
    after_damage: str
    """What the loss of the record means to the player."""


class Keeper(Protocol[_Record]):
    """A save file, or whatever else keeps a record."""

    record: _Record

    def keep(self, record: _Record) -> None: ...


class SaveFile(Generic[_Record]):
    format: SaveFormat[_Record]
    """Set by each game's subclass."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / f"{self.format.game}.json"
        self.record = self.format.empty
        self.damage: str | None = None
        """What became of a damaged file that was found on opening."""
        self.trouble: str | None = None
        """Why `record` is not on disk."""
        self._may_write = False

    @classmethod
    @contextmanager
    def open(cls, folder: Path) -> Iterator[Self]:
        """Load the record, and keep other copies of the game from the file until the end.

        A save with rules that only a later release knows raises `NeedsUpgradeError`.
        """
        store = cls(folder)
        with ExitStack() as stack:
            try:
                folder.mkdir(parents=True, exist_ok=True)
                lock = stack.enter_context(open(store.path.with_suffix(".lock"), "ab"))
                is_only_copy = _try_lock(lock)
            except OSError as error:
                store.trouble = f"cannot write in {folder}: {error.strerror}"
                store._load()
            else:
                if is_only_copy:
                    store._may_write = True
                    store._load()
                else:
                    store.trouble = f"another copy of the game is using {store.path}"
            yield store

    def keep(self, record: _Record) -> None:
        """Make this the record. A write that fails is tried again with the next one."""
        self.record = record
        if not self._may_write:
            return
        try:
            with atomic_writer(self.path) as file:
                file.write(self.format.encode(record))
        except FileError as error:
            self.trouble = str(error)
        else:
            self.trouble = None

    def _load(self) -> None:
        if not os.path.lexists(self.path):
            return
        try:
            self.record = self.format.decode(read_bytes(self.path, most_bytes=_MOST_BYTES))
        except FileError as error:
            self._leave_alone(str(error))
        except NeedsUpgradeError as error:
            raise NeedsUpgradeError(f"{self.path} is left as it is, because {error}") from None
        except NewerFormatError as error:
            self._leave_alone(f"{self.path} is left as it is, because {error}")
        except CardproofError as error:
            self._set_aside(f"{self.path} is damaged ({error})")

    def _set_aside(self, fault: str) -> None:
        if not self._may_write:
            self._leave_alone(f"{fault}; {self.trouble}")
            return
        aside = unused_path(self.path.with_stem(f"{self.format.game}-damaged"))
        try:
            self.path.rename(aside)
        except OSError as error:
            self._leave_alone(f"{fault} and cannot be moved: {error.strerror}")
        else:
            self.damage = f"{fault}. It is kept as {aside.name}, and {self.format.after_damage}."

    def _leave_alone(self, reason: str) -> None:
        self._may_write, self.trouble = False, reason


def _try_lock(file: BinaryIO) -> bool:
    """Take a lock that the system drops when the file closes or the process dies."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
