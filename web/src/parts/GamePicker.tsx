import { useEffect, useState } from "preact/hooks";
import { catalogue } from "../catalogue";
import { dealer } from "../engine/client";
import { useWork } from "../engine/work";
import type { RuleBook } from "../generated/protocol";
import { Paragraphs, Select } from "./controls";
import { WorkStatus } from "./WorkStatus";

interface Props {
  /** As a link. */
  rules: string;
  onChange(rules: string): void;
}

export function GamePicker({ rules, onChange }: Props) {
  const work = useWork({ outlivesScreen: true });
  const [custom, setCustom] = useState<RuleBook | null>(null);
  const preset = catalogue.presets.find((each) => each.rules === rules);
  const book = preset ?? custom;

  const describe = (link: string) =>
    work.run(async (asking) => {
      const described = await dealer.ask("describe_rules", { rules: link }, asking);
      setCustom(described);
      onChange(described.rules);
    });
  useEffect(() => void (preset || describe(rules)), []);

  const games = catalogue.presets.map((each) => [each.rules, each.title] as const);
  return (
    <div class="stack tight">
      <Select
        legend="Game"
        choices={preset ? games : [...games, [rules, "Custom rules"]]}
        value={rules}
        onChange={onChange}
      />
      {preset && <small>{preset.summary}</small>}
      <details>
        <summary>The rules</summary>
        <div class="stack tight">
          <Paragraphs of={book?.paragraphs ?? []} />
        </div>
      </details>
      <details>
        <summary>Change a rule</summary>
        <div class="stack tight">
          {catalogue.rules.map(({ flag, words, choices }) => (
            <Select
              key={flag}
              legend={words}
              choices={choices.map((choice) => [choice.value, choice.words])}
              value={book?.choices[flag] ?? ""}
              onChange={(value) =>
                describe(String(new URLSearchParams({ ...book?.choices, [flag]: value })))
              }
            />
          ))}
        </div>
      </details>
      <WorkStatus work={work} doing="Reading the rules" />
    </div>
  );
}
