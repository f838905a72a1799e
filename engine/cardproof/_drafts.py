"""Replacing a file by a hidden draft beside it. A draft is locked for as long as it is in use."""

import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import BinaryIO, Final

_NAME_CHARACTERS: Final = 60  # at four bytes each, a draft's name still fits in 255
_MOST_ENTRIES_SCANNED: Final = 4096  # or filling one folder would take quadratic time


@contextmanager
def replacement_of(target: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `target` only once it is whole and on disk."""
    _clear_leftovers(target)
    with draft_of(target) as file:
        _inherit(file, target)
        yield file
        file.flush()
        os.fsync(file.fileno())
        if sys.platform == "win32":
            file.close()  # an open file cannot be renamed there
        os.replace(file.name, target)


@contextmanager
def draft_of(target: Path) -> Iterator[BinaryIO]:
    while True:
        draft = target.with_name(f"{_prefix(target)}{os.urandom(4).hex()}.tmp")
        try:
            with open(draft, "xb") as file:
                with suppress(OSError):  # where nothing can be locked, nothing is cleared either
                    _lock(file, wait=True)
                if draft.exists():  # another writer may have cleared it just before the lock
                    yield file
                    return
        finally:
            with suppress(OSError):
                draft.unlink()


def _prefix(target: Path) -> str:
    return f".{target.name[:_NAME_CHARACTERS]}."


def _inherit(draft: BinaryIO, target: Path) -> None:
    """The mode of the old file, and its group and owner as far as the system allows."""
    with suppress(OSError):
        old = target.stat()
        if sys.platform != "win32":
            with suppress(OSError):
                os.fchown(draft.fileno(), -1, old.st_gid)
                os.fchown(draft.fileno(), old.st_uid, -1)
        os.chmod(draft.name, stat.S_IMODE(old.st_mode))


def _clear_leftovers(target: Path) -> None:
    """Remove the drafts of this file whose writers were killed."""
    is_draft = re.compile(re.escape(_prefix(target)) + r"[0-9a-f]{8}\.tmp").fullmatch
    with suppress(OSError), os.scandir(target.parent) as entries:
        for entry in islice(entries, _MOST_ENTRIES_SCANNED):
            if is_draft(entry.name) and entry.is_file(follow_symlinks=False):
                with suppress(OSError):
                    _remove_unless_in_use(entry.path)


def _remove_unless_in_use(draft: str) -> None:
    if sys.platform == "win32":
        os.unlink(draft)  # it fails for an open file
    else:
        with open(draft, "r+b") as file:
            _lock(file, wait=False)
            os.unlink(draft)


def _lock(file: BinaryIO, *, wait: bool) -> None:
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
