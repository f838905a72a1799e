"""A pool of worker processes on this machine, reached through pipes.

`ProcessPoolExecutor` will not do: it runs the caller's script again in each worker, breaks for
good when one worker dies, and leaves the workers running when the parent is killed.
"""

import os
import pickle
import subprocess
import sys
from contextlib import suppress
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any

from cardproof import machine
from cardproof.survey.pools.batches import Batch, Delayed, Died, Report
from cardproof.survey.pools.sizing import search_megabytes
from cardproof.survey.records import SurveyError


class LocalPool:
    batch_seconds = 0.2

    def __init__(self, jobs: int) -> None:
        self.reports = SimpleQueue[Report]()
        self._jobs = jobs
        self._workers: list[_Worker] = []

    def slots(self) -> int:
        return self._jobs

    def memory_limit(self) -> int:
        return search_megabytes(machine.megabytes() / self._jobs)

    def submit(self, batch: Batch) -> None:
        while not any(worker.accepts(batch) for worker in self._workers):
            is_first = not self._workers
            self._workers = [worker for worker in self._workers if worker.is_alive]
            self._workers.append(_Worker(self.reports, may_warn=is_first))

    def close(self) -> None:
        for worker in self._workers:
            worker.stop()


def _own_process_group() -> dict[str, Any]:
    """Ctrl-C is for the parent alone. Windows ignores `process_group`."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    return {"process_group": 0}


class _Worker:
    def __init__(self, reports: SimpleQueue[Report], *, may_warn: bool) -> None:
        quiet = [] if may_warn else ["-Wignore"]  # one warning of an uncompiled kernel is enough
        try:
            self._process = subprocess.Popen(
                [sys.executable, *quiet, "-P", "-m", "cardproof.survey.pools.worker"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={**os.environ, "PYTHONPATH": os.pathsep.join(map(str, sys.path))},
                **_own_process_group(),
            )
        except OSError as error:
            raise SurveyError(f"cannot start a worker: {error.strerror}; use fewer jobs") from error
        self.is_alive = True
        self._reports = reports
        self._batch: int | None = None
        self._lock = Lock()
        self._listener = Thread(target=self._listen, daemon=True)
        self._listener.start()

    def accepts(self, batch: Batch) -> bool:
        """Start on the batch, unless busy or dead."""
        with self._lock:
            if self._batch is not None or not self.is_alive:
                return False
            self._batch = batch.number
            assert self._process.stdin
            with suppress(OSError):  # the listener reports the death
                pickle.dump(batch, self._process.stdin)
                self._process.stdin.flush()
            return True

    def stop(self) -> None:
        self._process.kill()
        self._listener.join()

    def _listen(self) -> None:
        assert self._process.stdout
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                report = pickle.load(self._process.stdout)
                if not isinstance(report, Delayed):
                    self._batch = None
                self._reports.put(report)
        self._process.kill()
        self._process.wait()
        with self._lock, suppress(OSError), self._process:  # closes the pipes
            self.is_alive = False
            if self._batch is not None:
                self._reports.put(Died(self._batch))
