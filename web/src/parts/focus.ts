import { useLayoutEffect, useRef } from "preact/hooks";

const NEXT_TO_USE = ['.picker [tabindex="0"]', "button.primary", "button:not(.working *)"];

/** For a box whose controls come and go. If the focused one goes, another takes the focus. */
export function useKeptFocus() {
  const box = useRef<HTMLDivElement>(null);
  const hadFocus = box.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (!hadFocus || document.activeElement !== document.body) return;
    const candidates = NEXT_TO_USE.map((it) => box.current?.querySelector<HTMLElement>(it));
    candidates.find(Boolean)?.focus({ preventScroll: true });
  });
  return box;
}
