// The engine, in a Web Worker. The page sends it one request at a time.
import type { loadPyodide, PyodideAPI } from "pyodide";
import engine from "../generated/engine.json";
import type { Refusal } from "../generated/protocol";
import { type FromWorker, NOT_LOADED, type Parcel } from "./messages";

const FOLDER = new URL(`../${engine.folder}/`, location.href).href;
const SIZES: Record<string, number> = engine.sizes;
const RECEIVED = "/received";
const TO_SEND = "/tmp/to-send";
const MS_BETWEEN_REPORTS = 100;
const START = `
import sys
from pathlib import Path
sys.path.insert(0, "/engine")
from cardproof.webapp.job import Job
from cardproof.webapp.replies import Engine
engine = Engine()
lambda line, report: engine.reply(line, Job(Path("${RECEIVED}/file"), Path("${TO_SEND}"), report))`;

type Reply = (line: string, report: (words: string, share?: number) => void) => string;

const tell = (message: FromWorker) => postMessage(message);
const plainFetch = fetch;
let lastReport = 0;

function report(words: string, share?: number): void {
  if (performance.now() - lastReport < MS_BETWEEN_REPORTS) return;
  lastReport = performance.now();
  tell({ kind: "progress", words, share: share ?? null });
}

function failToLoad(): void {
  tell({ kind: "failed", reason: NOT_LOADED });
}

/** Pyodide fetches its own files. It reports no progress, and waits for ever if one fails. */
function watchDownloads(): void {
  const total = Object.values(SIZES).reduce((sum, size) => sum + size);
  let received = 0;
  async function count(response: Response): Promise<void> {
    let size = 0;
    const write = ({ length }: Uint8Array) => {
      size += length;
      received += length;
      report("Loading the engine", received / total);
    };
    await response.body?.pipeTo(new WritableStream({ write }));
    if (size !== SIZES[response.url.split("/").at(-1) ?? ""]) failToLoad();
  }
  self.fetch = (...request) => {
    const response = plainFetch(...request);
    response.then((whole) => count(whole.clone())).catch(failToLoad);
    return response.catch(() => new Promise(() => {})); // the page is about to end this worker
  };
}

async function start(): Promise<{ pyodide: PyodideAPI; reply: Reply }> {
  watchDownloads();
  const archive = fetch(`${FOLDER}engine.zip`).then((response) => response.arrayBuffer());
  // Pyodide would import its second script itself, and word a failure as no download's.
  const scripts = ["pyodide.mjs", "pyodide.asm.mjs"].map((name) =>
    import(/* @vite-ignore */ FOLDER + name).catch(failToLoad),
  );
  const runtime: { loadPyodide: typeof loadPyodide } = (await Promise.all(scripts))[0];
  const pyodide = await runtime.loadPyodide({ indexURL: FOLDER });
  pyodide.unpackArchive(await archive, "zip", { extractDir: "/engine" });
  pyodide.FS.mkdir(RECEIVED);
  return { pyodide, reply: pyodide.runPython(START) };
}

async function withNetworks(pyodide: PyodideAPI, ask: () => string): Promise<string> {
  const line = ask();
  const { needs_network: network }: Partial<Refusal> = JSON.parse(line);
  if (!network) return line;
  try {
    const response = await plainFetch(`${FOLDER}${network}.zip`);
    pyodide.unpackArchive(await response.arrayBuffer(), "zip", { extractDir: "/engine" });
  } catch {
    const error = "The adviser for these rules could not be downloaded. Check your connection.";
    return JSON.stringify({ error, is_passing: true } satisfies Refusal);
  }
  return ask();
}

async function serve({ line, file }: Parcel): Promise<Parcel> {
  const { pyodide, reply } = await started;
  const { FS } = pyodide;
  // A file is mounted and not copied, so that a huge one costs nothing to refuse.
  if (file) FS.mount(FS.filesystems.WORKERFS, { blobs: [{ name: "file", data: file }] }, RECEIVED);
  const answer: Parcel = { line: await withNetworks(pyodide, () => reply(line, report)) };
  if (file) FS.unmount(RECEIVED);
  if (FS.analyzePath(TO_SEND).exists) {
    answer.file = new Blob([FS.readFile(TO_SEND) as Uint8Array<ArrayBuffer>]);
    FS.unlink(TO_SEND);
  }
  return answer;
}

/** The lock is freed however this worker ends, which is the page's only sign of a silent death. */
function announceReady(): void {
  if (!navigator.locks) {
    tell({ kind: "ready", lock: null });
    return;
  }
  const lock = `cardproof worker ${crypto.randomUUID()}`;
  void navigator.locks.request(lock, () => new Promise(() => tell({ kind: "ready", lock })));
}

const started = start();
started.then(announceReady, (error) =>
  tell({ kind: "failed", reason: `The engine could not start in this browser (${error}).` }),
);
self.onmessage = ({ data }: MessageEvent<Parcel>) =>
  serve(data).then(
    (answer) => tell({ kind: "answer", ...answer }),
    (error) => tell({ kind: "failed", reason: `The engine has stopped (${error}).` }),
  );
