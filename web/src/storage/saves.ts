// The page never reads a saved game. It sends the text with a request, and keeps what comes back.
import {
  type Answer,
  type Asking,
  dealer,
  Refused,
  type Request,
  type Task,
} from "../engine/client";
import { leaveAlone, readText, type Shelf, setAside, writeText } from "./texts";

export type SavingTask = { [T in Task]: Request<T> extends { save: unknown } ? T : never }[Task];
export type Unsaved<T extends SavingTask> = Omit<Request<T>, "save">;

let queue: Promise<unknown> = Promise.resolve();

/** Each request waits for the one before it, so that it sends the text which that one left. */
export function askWithSave<T extends SavingTask>(
  shelf: Shelf,
  task: T,
  request: Unsaved<T>,
  asking?: Asking,
): Promise<Answer<T>> {
  const turn = queue.then(async () => {
    const ask = (save: string | null) =>
      dealer.ask(task, { ...request, save } as unknown as Request<T>, asking);
    const answer = await onLatestSave(shelf, ask);
    if ("save" in answer && answer.save !== null) writeText(shelf, answer.save);
    return answer;
  });
  queue = turn.catch(() => {});
  return turn;
}

async function onLatestSave<T>(shelf: Shelf, ask: (save: string | null) => Promise<T>): Promise<T> {
  for (;;) {
    const save = readText(shelf);
    try {
      const answer = await ask(save);
      if (readText(shelf) === save) return answer; // or else another tab has saved meanwhile
    } catch (error) {
      if (!(error instanceof Refused && error.save)) throw error;
      if (readText(shelf) !== save) continue;
      (error.save === "newer" ? leaveAlone : setAside)(shelf, error.message);
    }
  }
}
