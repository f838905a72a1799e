import type { Refusal, Tasks } from "../generated/protocol";
import type { Parcel, Progress } from "./messages";
import { Breakdown, Process } from "./process";

export type Task = keyof Tasks;
export type Request<T extends Task> = Tasks[T]["request"];
export type Answer<T extends Task> = Tasks[T]["answer"] & { file?: Blob };

export interface Asking {
  file?: Blob;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** The engine has said no, and why. */
export class Refused extends Error {
  readonly save: Refusal["save"];

  constructor(refusal: Refusal) {
    super(refusal.error);
    this.save = refusal.save;
  }
}

// A busy worker hears nothing, so to cancel is to end it. A short job is cheaper to wait for.
const GRACE_MS = 300;
// A worker's memory never shrinks, so it is also ended after a job that may have taken much.
const LARGE_JOB_MS = 5000;

class Engine {
  private process?: Process;
  private queue: Promise<unknown> = Promise.resolve();

  /** Loads the engine, unless that has been done. */
  start(): Process {
    if (!this.process?.isAlive) this.process = new Process();
    return this.process;
  }

  async ask<T extends Task>(task: T, request: Request<T>, asking: Asking = {}): Promise<Answer<T>> {
    const parcel = { line: JSON.stringify({ do: task, ...request }), file: asking.file };
    const turn = this.queue.then(() => this.exchange(parcel, asking));
    this.queue = turn.catch(() => {});
    const { line, file } = await unlessCancelled(turn, asking.signal);
    const answer = JSON.parse(line);
    if (answer.is_passing) throw new Breakdown(answer.error);
    if ("error" in answer) throw new Refused(answer);
    return { ...answer, file };
  }

  private async exchange(parcel: Parcel, { signal, onProgress }: Asking): Promise<Parcel> {
    const process = this.start();
    process.onProgress = (progress) => onProgress?.(progress);
    await process.ready;
    signal?.throwIfAborted();
    const started = performance.now();
    let ending: ReturnType<typeof setTimeout> | undefined;
    const cancel = () => {
      ending = setTimeout(() => process.end(), GRACE_MS);
    };
    signal?.addEventListener("abort", cancel);
    try {
      return await process.send(parcel);
    } finally {
      signal?.removeEventListener("abort", cancel);
      clearTimeout(ending);
      if (this === thinker && performance.now() - started > LARGE_JOB_MS) process.end();
    }
  }
}

function unlessCancelled<T>(work: Promise<T>, signal?: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    signal?.addEventListener("abort", () => reject(signal.reason));
    work.then(resolve, reject);
  });
}

/** For moves, hints and advice. */
export const dealer: Engine = new Engine();
/** For searches that may be long, so that play goes on meanwhile. It starts when first asked. */
export const thinker: Engine = new Engine();
