"""A local worker process: pickled batches in on standard input, reports out on standard output."""

import os
import pickle
import sys
from queue import SimpleQueue
from threading import Thread

from cardproof.survey.pools.batches import Batch, Report, run_batch


def main() -> None:
    to_parent = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    sys.stdout = sys.stderr  # a stray print must not corrupt a report
    batches = SimpleQueue[Batch]()

    def listen() -> None:
        try:
            while True:
                batches.put(pickle.load(sys.stdin.buffer))
        finally:
            os._exit(0)  # however the parent ends, the pipe closes, and no search outlives it

    def send(report: Report) -> None:
        try:
            pickle.dump(report, to_parent)
            to_parent.flush()
        except OSError:
            os._exit(0)

    Thread(target=listen, daemon=True).start()
    while True:
        send(run_batch(batches.get(), send))


if __name__ == "__main__":
    main()
