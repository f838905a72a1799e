"""The temporary folders of local workers.

Of a worker and its parent, the one that outlives the other removes the folder. If both are killed
at once, the next run on the same database does.
"""

import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from cardproof.files import FilePath


def make(db: FilePath) -> str | None:
    try:
        return tempfile.mkdtemp(prefix=_prefix(db))
    except OSError:  # most jobs need none
        return None


def remove(folder: str | None) -> None:
    if folder:
        with suppress(OSError):
            os.rename(folder, gone := f"{folder}-gone")  # a job under way can add no more to it
            folder = gone
        shutil.rmtree(folder, ignore_errors=True)


def remove_leftovers(db: FilePath) -> None:
    """Only for a run that holds the database's lock, and has started no worker."""
    with suppress(OSError):
        for folder in Path(tempfile.gettempdir()).glob(f"{_prefix(db)}*"):
            shutil.rmtree(folder, ignore_errors=True)


def _prefix(db: FilePath) -> str:
    return f"cardproof-survey-{crc32(os.fsencode(os.path.realpath(db))):08x}-"
