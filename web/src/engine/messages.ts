// What passes between the page and a worker. A line is a request or an answer, in JSON.

export const NOT_LOADED = "The engine could not be downloaded. Check your connection.";

export interface Parcel {
  line: string;
  file?: Blob;
}

export interface Progress {
  words: string;
  share: number | null;
}

export type FromWorker =
  | { kind: "ready"; lock: string | null }
  | { kind: "failed"; reason: string }
  | ({ kind: "progress" } & Progress)
  | ({ kind: "answer" } & Parcel);
