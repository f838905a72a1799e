"""Standard streams that are closed, full or short of characters, and signals that end a command."""

import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NoReturn


class _ForgivingFile(io.FileIO):
    """Progress and warnings that nobody can read must not stop the work."""

    def write(self, data: Any, /) -> int:
        with suppress(OSError):
            return super().write(data) or len(data)
        return len(data)


class _Terminated(BaseException):
    pass


def prepare() -> None:
    """After this, only writing to standard output can fail, and only with an `OSError`."""
    for descriptor in range(3):
        try:
            os.fstat(descriptor)
        except OSError:  # the next file to be opened would take its number, and its output
            os.set_inheritable(os.open(os.devnull, os.O_RDWR), True)
    if sys.stdout is None:
        sys.stdout = _text_stream(io.FileIO(1, "w", closefd=False), "utf-8")
    elif isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    is_windows_console = sys.platform == "win32" and os.isatty(2)
    if sys.stderr is sys.__stderr__ and not is_windows_console:
        encoding = getattr(sys.stderr, "encoding", "utf-8")
        sys.stderr = _text_stream(_ForgivingFile(2, "w", closefd=False), encoding)


def drop_unwritable_output() -> None:
    """Otherwise Python's last flush complains, and changes the exit status."""
    if sys.__stdout__ is not None:
        try:
            sys.__stdout__.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.__stdout__.fileno())


@contextmanager
def tidy_termination() -> Iterator[None]:
    """SIGTERM and SIGHUP still end the process, but after the cursor and drafts are seen to."""
    known = (getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name))
    numbers = [number for number in known if signal.getsignal(number) == signal.SIG_DFL]

    def restore() -> None:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)

    def unwind(number: int, _frame: object) -> NoReturn:
        restore()  # a second signal does not wait
        raise _Terminated(number)

    try:
        with suppress(ValueError):  # only the main thread may set handlers
            for number in numbers:
                signal.signal(number, unwind)
        yield
    except _Terminated as termination:
        signal.raise_signal(*termination.args)
        sys.exit(128 + termination.args[0])  # the first process of a container survives that
    finally:
        with suppress(ValueError):
            restore()


def _text_stream(file: io.FileIO, encoding: str) -> io.TextIOWrapper:
    return io.TextIOWrapper(
        io.BufferedWriter(file), encoding, errors="backslashreplace", line_buffering=True
    )
