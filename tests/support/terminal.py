"""`cardproof play`, as a process in a pseudo-terminal."""

import os
import select
import subprocess
import sys
import time
from contextlib import contextmanager

PLAY = [sys.executable, "-c", "from cardproof.cli.main import cardproof; cardproof()", "play"]


@contextmanager
def in_terminal(*arguments, terminal=None, **variables):
    ours, theirs = map(os.dup, terminal) if terminal else os.openpty()
    environment = (
        os.environ | {"TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"} | variables
    )
    process = subprocess.Popen(
        [*PLAY, *arguments], stdin=theirs, stdout=theirs, stderr=theirs, env=environment
    )

    def expect(text, *, after=""):
        os.write(ours, after.encode())
        seen, deadline = b"", time.monotonic() + 60
        while text.encode() not in seen:
            assert time.monotonic() < deadline, seen
            was_running = process.poll() is None
            if select.select([ours], [], [], 1)[0]:
                seen += os.read(ours, 65536)
            else:
                assert was_running, seen
        return seen

    try:
        yield process, expect
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)
