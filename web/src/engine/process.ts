import { type FromWorker, NOT_LOADED, type Parcel, type Progress } from "./messages";

/** The engine broke, or could not be had. Unlike after a refusal, trying again may help. */
export class Breakdown extends Error {}

const STOPPED = "The engine has stopped. It may have run out of memory.";

/** One life of one worker. */
export class Process {
  readonly ready: Promise<void>;
  isAlive = true;
  onProgress: (progress: Progress) => void = () => {};

  private readonly worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  private hear: (answer: Parcel) => void = () => {};
  private fail: (error: Breakdown) => void = () => {};

  constructor() {
    this.worker.onerror = (event) => this.end(event.message ? STOPPED : NOT_LOADED);
    this.ready = new Promise((resolve, reject) => {
      this.fail = reject;
      this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if (data.kind === "progress") this.onProgress(data);
        if (data.kind === "answer") this.hear(data);
        if (data.kind === "failed") this.end(data.reason);
        if (data.kind === "ready") {
          if (data.lock) void navigator.locks.request(data.lock, () => this.end());
          resolve();
        }
      };
    });
  }

  /** Once it is ready, and has answered the last request. */
  send(request: Parcel): Promise<Parcel> {
    return new Promise((resolve, reject) => {
      this.hear = resolve;
      this.fail = reject;
      if (this.isAlive) this.worker.postMessage(request);
      else this.end();
    });
  }

  end(reason = STOPPED): void {
    this.isAlive = false;
    this.worker.terminate();
    this.fail(new Breakdown(`${reason} No game is lost.`));
  }
}
