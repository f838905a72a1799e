import { useState } from "preact/hooks";
import { type Asking, dealer } from "../engine/client";
import type { FoundGame } from "../generated/protocol";
import { announce, withdraw } from "../notices";
import { Choice } from "./controls";

type Source = "seed" | "pysol" | "cards";

const SOURCES = [
  ["seed", "Number"],
  ["pysol", "PySolFC"],
  ["cards", "Paste or file"],
] as const;

/** The part of a form that names a deal. `dealIn` reads it. */
export function DealFields() {
  const [source, setSource] = useState<Source>("seed");
  return (
    <>
      <Choice legend="Deal" choices={SOURCES} value={source} onChange={setSource} />
      {source === "cards" ? (
        <TextOrFile
          name="cards"
          label="The cards"
          example="The 52 cards in the order dealt: 7H KS 2D…"
        />
      ) : (
        <label class="field">
          {source === "seed" ? "The deal's number" : "PySolFC's game number"}
          <input
            key={source}
            name={source}
            inputMode={source === "seed" ? "numeric" : "text"}
            autoComplete="off"
            required
          />
        </label>
      )}
    </>
  );
}

export function TextOrFile(props: { name: string; label: string; example: string }) {
  const [hasFile, setHasFile] = useState(false);
  const { name, label, example } = props;
  return (
    <div class="stack tight">
      <label class="field">
        {label}
        <textarea
          name={name}
          rows={4}
          placeholder={example}
          spellcheck={false}
          disabled={hasFile}
        />
      </label>
      <label class="field">
        {`${label}, from a file`}
        <input
          type="file"
          name={`${name} file`}
          onChange={(it) => setHasFile(Boolean(it.currentTarget.files?.length))}
        />
      </label>
    </div>
  );
}

/** What a `TextOrFile` was given. The engine reads the bytes, as it does on the command line. */
export function fileIn(fields: FormData, name: string): Blob {
  return new Blob([fields.get(name) ?? fields.get(`${name} file`) ?? ""]);
}

export function dealIn(fields: FormData, rules: string, asking: Asking): Promise<FoundGame> {
  const source = ["seed", "pysol"].find((name) => fields.has(name));
  if (!source)
    return dealer.ask("read_deal", { rules }, { ...asking, file: fileIn(fields, "cards") });
  const link = `${rules}&${source}=${encodeURIComponent(String(fields.get(source)))}`;
  return dealer.ask("check_link", { link }, asking);
}

/** A reader's doubts stay in sight on the screen that follows. */
export function passOnRemarks(remarks: string[]): void {
  if (remarks.length > 0) announce("reading", `Check your file. ${remarks.join(" ")}`);
  else withdraw("reading");
}
