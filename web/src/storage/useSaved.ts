import { useEffect, useState } from "preact/hooks";
import type { Answer, Asking } from "../engine/client";
import { useWork } from "../engine/work";
import { askWithSave, type SavingTask, type Unsaved } from "./saves";
import { type Shelf, watchOtherTabs } from "./texts";

type TaskFor<Shown> = { [T in SavingTask]: Answer<T> extends Shown ? T : never }[SavingTask];

/** For a screen that shows one saved game, which each of its tasks answers with anew. */
export function useSaved<Shown>(shelf: Shelf, onAnswer?: (answer: Shown) => void) {
  const work = useWork({ outlivesScreen: true });
  const [shown, setShown] = useState<Shown | null>(null);

  async function ask<T extends TaskFor<Shown>>(task: T, request: Unsaved<T>, asking: Asking) {
    const answer = (await askWithSave(shelf, task, request, asking)) as Shown;
    onAnswer?.(answer);
    setShown(answer);
    return answer;
  }
  const act = <T extends TaskFor<Shown>>(task: T, request: Unsaved<T>) =>
    work.run((asking) => ask(task, request, asking));

  return { shown, work, ask, act };
}

export function useOtherTabs(shelf: Shelf, onChange: () => unknown): void {
  useEffect(() => watchOtherTabs(shelf, onChange));
}
