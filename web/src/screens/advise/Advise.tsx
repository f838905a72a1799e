import { ChevronRight } from "lucide-preact";
import { catalogue } from "../../catalogue";
import type { Asking } from "../../engine/client";
import { useAnswer } from "../../engine/work";
import { Button, Choice, Form, Select } from "../../parts/controls";
import { fileIn, passOnRemarks, TextOrFile } from "../../parts/DealFields";
import { GamePicker } from "../../parts/GamePicker";
import { Questions, type Told } from "../../parts/Questions";
import { WorkStatus } from "../../parts/WorkStatus";
import { go, rewriteAddress } from "../../routes";
import { askWithSave } from "../../storage/saves";
import { changeSettings, settings } from "../../storage/settings";
import { Sitting } from "./Sitting";

const AT_THE_TABLE = "table";
const EXAMPLE = "Base: JD\nTableau: 9H JH KH AH\nReserve: ?? x12 2C\nStock: ?? x34";
const SEES = [
  ["all", "All of them"],
  ["top", "Only the top one"],
] as const;
const EFFORTS = Array.from({ length: catalogue.most_effort }, (_, index): [string, string] => [
  String(index + 1),
  index ? `About ${index + 1} times as long` : "Quickly",
]);

export function Advise({ query }: { query: string }) {
  if (query === AT_THE_TABLE) return <Sitting />;
  const fields = new URLSearchParams(query);
  if (!fields.has("tell")) return <ChooseGame />;

  const { effort } = settings.value;
  const rules = fields.get("rules") ?? "";
  const sees = fields.get("sees") === "top" ? "top" : "all";
  const topic = fields.get("tell") === "game under way" ? "game under way" : "fresh deal";
  const begin = async (told: Told, _: unknown, asking: Asking) => {
    await askWithSave("advise", "advise_on_told", { rules, sees, effort, topic, told }, asking);
    rewriteAddress("advise"); // going back must not begin the game again
    go("advise", AT_THE_TABLE);
  };
  const title = "What is on your table?";
  return <Questions screen="advise" onAllTold={begin} {...{ query, title, rules, topic }} />;
}

function ChooseGame() {
  const { own_rules: rules, sees, effort } = settings.value;
  const [saved, work] = useAnswer((asking) => askWithSave("advise", "advised_games", {}, asking));

  const askFor = (tell: string) => go("advise", String(new URLSearchParams({ tell, rules, sees })));
  const resume = (index: number) =>
    work.run(async (asking) => {
      await askWithSave("advise", "resume_advice", { effort, index }, asking);
      go("advise", AT_THE_TABLE);
    });
  const openFile = (fields: FormData) =>
    work.run(async (asking) => {
      const withFile = { ...asking, file: fileIn(fields, "position") };
      const table = await askWithSave(
        "advise",
        "advise_on_file",
        { rules, sees, effort },
        withFile,
      );
      passOnRemarks(table.remarks);
      go("advise", AT_THE_TABLE);
    });

  return (
    <div class="page stack">
      <h1>What do I play now?</h1>
      <p>
        For real cards, or a game in another app. You tap in each card as it shows, and the adviser
        uses only those.
      </p>
      <section class="panel stack" aria-label="A new game">
        <GamePicker rules={rules} onChange={(own_rules) => changeSettings({ own_rules })} />
        <Choice
          legend="When a deal turns several cards, you see"
          choices={SEES}
          value={sees}
          onChange={(sees) => changeSettings({ sees })}
        />
        <Select
          legend="The adviser thinks"
          choices={EFFORTS}
          value={String(effort)}
          onChange={(effort) => changeSettings({ effort: Number(effort) })}
        />
        <div class="row even">
          <Button kind="primary" onClick={() => askFor("fresh deal")}>
            Start a fresh deal
          </Button>
          <Button onClick={() => askFor("game under way")}>Join a game under way</Button>
        </div>
        <details>
          <summary>Paste or open a position</summary>
          <Form onSubmit={openFile}>
            <TextOrFile name="position" label="The position" example={EXAMPLE} />
            <button type="submit">Advise</button>
          </Form>
        </details>
        <WorkStatus work={work} doing="Thinking" />
      </section>
      {saved && saved.games.length > 0 && (
        <section class="panel stack">
          <h2>Go on with a game</h2>
          <ul class="games">
            {saved.games.map(({ game, standing }, index) => (
              <li key={`${saved.games.length - index}`}>
                <button type="button" onClick={() => resume(index)}>
                  <span>
                    {game}
                    <small>{standing}</small>
                  </span>
                  <ChevronRight aria-hidden="true" />
                </button>
              </li>
            ))}
          </ul>
        </section>
      )}
    </div>
  );
}
