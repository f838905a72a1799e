import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

/** It is open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close(); // which gives the focus back
  }, []);
  return (
    <dialog
      ref={dialog}
      aria-labelledby={heading}
      onCancel={onClose}
      onPointerDown={({ target }) => target === dialog.current && onClose()}
    >
      <div class="stack">
        <h2 id={heading}>{title}</h2>
        {children}
        <button type="button" class="close quiet" aria-label="Close" onClick={onClose}>
          <X />
        </button>
      </div>
    </dialog>
  );
}
