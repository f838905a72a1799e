import { useEffect, useRef, useState } from "preact/hooks";
import { type Asking, Refused } from "./client";
import type { Progress } from "./messages";

export interface Trouble {
  words: string;
  /** Unless the same request would only be refused again. */
  retry?: () => void;
}

/** What a part of a screen has asked of the engine, for `WorkStatus` to show. */
export interface Work {
  isBusy: boolean;
  progress: Progress | null;
  trouble: Trouble | null;
  /** It never throws: what goes wrong becomes `trouble`. */
  run(job: (asking: Asking) => Promise<unknown>): Promise<void>;
  cancel(): void;
}

/** With `outlivesScreen`, leaving does not cancel, so a move that has been made is still saved. */
export function useWork({ outlivesScreen = false } = {}): Work {
  const running = useRef(new Set<AbortController>()).current;
  const [jobs, setJobs] = useState(0);
  const [progress, setProgress] = useState<Progress | null>(null);
  const [trouble, setTrouble] = useState<Trouble | null>(null);

  function cancel() {
    for (const job of running) job.abort();
  }

  const run: Work["run"] = async (job) => {
    const control = new AbortController();
    setJobs(running.add(control).size);
    setTrouble(null);
    try {
      await job({ signal: control.signal, onProgress: setProgress });
    } catch (error) {
      const words = control.signal.aborted ? "Cancelled." : (error as Error).message;
      setTrouble({ words, retry: error instanceof Refused ? undefined : () => run(job) });
    } finally {
      running.delete(control);
      setJobs(running.size);
      setProgress(null);
    }
  };

  useEffect(() => (outlivesScreen ? undefined : cancel), []);
  return { isBusy: jobs > 0, progress, trouble, run, cancel };
}

/** The answer to a job that is run as the component appears. */
export function useAnswer<T>(job: (asking: Asking) => Promise<T>): [T | null, Work] {
  const work = useWork();
  const [answer, setAnswer] = useState<T | null>(null);
  useEffect(() => void work.run(async (asking) => setAnswer(await job(asking))), []);
  return [answer, work];
}
