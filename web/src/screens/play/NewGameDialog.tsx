import { useState } from "preact/hooks";
import { catalogue } from "../../catalogue";
import { type Asking, dealer, thinker } from "../../engine/client";
import { useWork } from "../../engine/work";
import { Form, Select } from "../../parts/controls";
import { DealFields, dealIn, passOnRemarks } from "../../parts/DealFields";
import { Dialog } from "../../parts/Dialog";
import { GamePicker } from "../../parts/GamePicker";
import { WorkStatus } from "../../parts/WorkStatus";
import { changeSettings, type Settings, settings } from "../../storage/settings";
import type { Game } from "./game";

type Kind = Settings["difficulty"] | "chosen";

const KINDS: Array<[Kind, string]> = [
  ["any", "Any deal"],
  ["winnable", "A winnable deal"],
  ["easy", "An easy deal"],
  ["medium", "A medium deal"],
  ["hard", "A hard deal"],
  ["chosen", "A deal by number, or my own"],
];

export function NewGameDialog({ game, onClose }: { game: Game; onClose(): void }) {
  const work = useWork();
  const [rules, setRules] = useState(game.table?.heading.rules ?? settings.value.rules);
  const [kind, setKind] = useState<Kind>(settings.value.difficulty);

  async function deal(fields: FormData, asking: Asking) {
    if (kind === "chosen") {
      const { link, remarks } = await dealIn(fields, rules, asking);
      passOnRemarks(remarks);
      await game.start(link, undefined, asking);
    } else {
      const { link, remarks } = await (kind === "any"
        ? dealer.ask("random_deal", { rules }, asking)
        : thinker.ask("find_deal", { rules, difficulty: kind }, asking));
      await game.start(link, remarks[0], asking);
      changeSettings({ difficulty: kind });
    }
    changeSettings({ rules });
    onClose();
  }

  const meaning = catalogue.deal_kinds.find(({ difficulty }) => difficulty === kind)?.words;
  return (
    <Dialog title="New game" onClose={onClose}>
      <Form onSubmit={(fields) => work.isBusy || work.run((asking) => deal(fields, asking))}>
        <GamePicker rules={rules} onChange={setRules} />
        <div class="stack tight">
          <Select legend="Cards" choices={KINDS} value={kind} onChange={setKind} />
          {meaning && <small>{`${meaning} It counts as assisted.`}</small>}
        </div>
        {kind === "chosen" && <DealFields />}
        <WorkStatus work={work} doing="Shuffling" />
        <button type="submit" class="primary">
          Deal
        </button>
        {game.table?.would_be_scored && (
          <small>Your present game is scored, and is kept under Review.</small>
        )}
      </Form>
    </Dialog>
  );
}
