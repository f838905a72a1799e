"""What only a real process shows: imports, terminals and signals."""

import os
import pty
import signal
import subprocess
import sys
import warnings
from contextlib import contextmanager, suppress

import pytest

from cardproof.cli.terminal import plain_warnings

SOLVE = "from cardproof.cli.main import canfield_solve; canfield_solve()"

# A search that reports progress for ever, so that no test rests on a deal staying hard.
ENDLESS = """
import time, cardproof.cli.commands.solve
def endless(state, names, *, progress, **limits):
    for tick in range(1200):
        progress(tick, tick)
        time.sleep(0.05)
cardproof.cli.commands.solve.solve_without = endless
"""


@contextmanager
def on_terminal(program, **variables):
    screen, device = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""} | variables
    command = [sys.executable, "-c", program, "--seed", "1"]
    with subprocess.Popen(command, stdout=device, stderr=device, env=environment) as process:
        os.close(device)
        try:
            yield process, screen
        finally:
            process.kill()
            os.close(screen)


def read(screen, until=None):
    seen = b""
    with suppress(OSError):  # Linux ends a terminal's output with EIO
        while not (until and until in seen) and (chunk := os.read(screen, 4096)):
            seen += chunk
    return seen.decode()


def test_an_easy_deal_imports_nothing_heavy():
    program = f"import atexit, sys; atexit.register(lambda: print(*sys.modules)); {SOLVE}"
    out = subprocess.check_output([sys.executable, "-c", program, "--seed", "1"], text=True)
    modules = set(out.splitlines()[-1].split())
    assert "cardproof.solver" in modules
    assert not modules & {"z3", "textual", "dask", "distributed", "rich", "pysol_cards"}


@pytest.mark.parametrize("no_colour", ["", "1"])
def test_a_terminal_gets_colour_unless_it_is_declined(no_colour):
    with on_terminal(SOLVE, NO_COLOR=no_colour) as (_, screen):
        text = read(screen)
    assert "winnable" in text
    assert ("\x1b[31mJD" in text) == (not no_colour)


def test_a_long_search_shows_progress_and_ctrl_c_ends_it_cleanly():
    with on_terminal(ENDLESS + SOLVE) as (process, screen):
        assert "Searching:" in read(screen, until=b"Searching:")
        process.send_signal(signal.SIGINT)
        text = read(screen)
        assert process.wait() == 130
    assert "interrupted" in text and "Traceback" not in text


def test_a_warning_is_one_plain_line(capsys):
    with plain_warnings():
        warnings.warn("the kernel\nis slow", RuntimeWarning, stacklevel=1)
    assert capsys.readouterr().err == "warning: the kernel is slow\n"
