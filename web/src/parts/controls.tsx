import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface ButtonProps {
  icon?: LucideIcon;
  kind?: "primary" | "quiet";
  /** It then stays in the tab order, so that the focus is not lost with the last use of it. */
  isOff?: boolean;
  label?: string;
  onClick(): unknown;
  children?: ComponentChildren;
}

export function Button({ icon: Icon, kind, isOff, label, onClick, children }: ButtonProps) {
  return (
    <button
      type="button"
      class={kind}
      aria-label={label}
      aria-disabled={isOff || undefined}
      onClick={() => isOff || onClick()}
    >
      {Icon && <Icon aria-hidden="true" />}
      {children && <span>{children}</span>}
    </button>
  );
}

interface SwitchProps {
  isOn: boolean;
  onChange(isOn: boolean): void;
  hint?: string;
  children: string;
}

export function Switch({ isOn, onChange, hint, children }: SwitchProps) {
  return (
    <label class="switch">
      <input type="checkbox" checked={isOn} onChange={(it) => onChange(it.currentTarget.checked)} />
      <span>
        {children}
        {hint && <small>{hint}</small>}
      </span>
    </label>
  );
}

interface ChoiceProps<T> {
  legend: string;
  choices: ReadonlyArray<readonly [value: T, label: string]>;
  value: T;
  onChange(value: NoInfer<T>): void;
}

export function Choice<T extends string>({ legend, choices, value, onChange }: ChoiceProps<T>) {
  const name = useId();
  return (
    <fieldset class="choice">
      <legend>{legend}</legend>
      <div>
        {choices.map(([each, label]) => (
          <label key={each}>
            <input
              type="radio"
              name={name}
              checked={each === value}
              onChange={() => onChange(each)}
            />
            <span>{label}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Select<T extends string>({ legend, choices, value, onChange }: ChoiceProps<T>) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{legend}</label>
      <select id={id} value={value} onChange={(it) => onChange(it.currentTarget.value as T)}>
        {choices.map(([each, label]) => (
          <option key={each} value={each}>
            {label}
          </option>
        ))}
      </select>
    </div>
  );
}

interface FormProps {
  onSubmit(fields: FormData): unknown;
  children: ComponentChildren;
}

export function Form({ onSubmit, children }: FormProps) {
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(new FormData(event.currentTarget));
      }}
    >
      {children}
    </form>
  );
}

export function Paragraphs({ of }: { of: string[] }) {
  return of.map((words) => <p key={words}>{words}</p>);
}
