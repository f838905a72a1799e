import { useLayoutEffect } from "preact/hooks";
import { settings } from "../storage/settings";

/** Keys that work anywhere on a screen, but not in a field or under a dialog. */
export function useShortcuts(actionFor: (key: string) => (() => unknown) | undefined): void {
  useLayoutEffect(() => {
    function hear(event: KeyboardEvent) {
      const isTaken = (event.target as Element).closest("input, select, textarea, .picker");
      const isChord = event.ctrlKey || event.metaKey || event.altKey;
      if (!settings.value.shortcuts || isTaken || isChord) return;
      const action = actionFor(event.key.toLowerCase());
      if (action && !document.querySelector("dialog[open]")) {
        event.preventDefault();
        action();
      }
    }
    addEventListener("keydown", hear);
    return () => removeEventListener("keydown", hear);
  });
}
