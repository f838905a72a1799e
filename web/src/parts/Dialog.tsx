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
  const wasPressedOutside = useRef(false);
  const heading = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close(); // which gives the focus back
  }, []);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape comes as `cancel`
    <dialog
      ref={dialog}
      aria-labelledby={heading}
      onCancel={onClose}
      onPointerDown={(press) => {
        wasPressedOutside.current = isOutside(press);
      }}
      onClick={(click) => wasPressedOutside.current && isOutside(click) && onClose()}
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

/** The backdrop's events go to the dialog, and so do those of its own scrollbar. */
function isOutside({ target, currentTarget, clientX: x, clientY: y }: MouseEvent): boolean {
  const { left, right, top, bottom } = (currentTarget as Element).getBoundingClientRect();
  return target === currentTarget && (x < left || x > right || y < top || y > bottom);
}
