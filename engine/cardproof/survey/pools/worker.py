"""A local worker process: pickled batches in on standard input, reports out on standard output."""

import os
import pickle
import sys
from queue import SimpleQueue
from threading import Lock, Thread
from typing import NoReturn

from cardproof.survey.pools import scratch
from cardproof.survey.pools.batches import Batch, Report, run_batch


def main(folder: str | None = None) -> None:
    to_parent = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    sys.stdout = sys.stderr  # a stray print must not corrupt a report
    batches = SimpleQueue[Batch]()
    ending = Lock()

    def end() -> NoReturn:
        with ending:  # neither thread may cut the other's clearing short
            scratch.remove(folder)
            os._exit(0)

    def listen() -> None:
        try:
            while True:
                batches.put(pickle.load(sys.stdin.buffer))
        finally:
            end()  # however the parent ends, the pipe closes, and no search outlives it

    def send(report: Report) -> None:
        try:
            pickle.dump(report, to_parent)
            to_parent.flush()
        except OSError:
            end()

    Thread(target=listen, daemon=True).start()
    while True:
        send(run_batch(batches.get(), send, folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
