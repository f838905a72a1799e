import { useState } from "preact/hooks";
import { type Asking, dealer } from "../../engine/client";
import { useWork } from "../../engine/work";
import { Form, Switch } from "../../parts/controls";
import { DealFields, dealIn, fileIn, passOnRemarks, TextOrFile } from "../../parts/DealFields";
import { GameList } from "../../parts/GameList";
import { GamePicker } from "../../parts/GamePicker";
import { WorkStatus } from "../../parts/WorkStatus";
import { address, go } from "../../routes";
import { recentGames, settings } from "../../storage/settings";

export function ChooseGame() {
  const work = useWork();
  const [rules, setRules] = useState(settings.value.rules);
  const [dealsByItself, setDealsByItself] = useState(false);

  async function open(fields: FormData, asking: Asking) {
    const deal = await dealIn(fields, rules, asking);
    const request = { link: deal.link, deals_by_itself: dealsByItself };
    const game = await dealer.ask("read_moves", request, {
      ...asking,
      file: fileIn(fields, "moves"),
    });
    passOnRemarks([...deal.remarks, ...game.remarks]);
    go("review", game.link);
  }

  return (
    <div class="page stack">
      <h1>Review a game</h1>
      <section class="panel stack">
        <h2>Your games</h2>
        {recentGames.value.length > 0 ? (
          <GameList games={recentGames.value} opens="review" />
        ) : (
          <p>
            Games that you finish are listed here. <a href={address("play")}>Play one</a>, and see
            which of your moves were mistakes and which were bad luck.
          </p>
        )}
      </section>
      <details class="panel">
        <summary>A game from elsewhere</summary>
        <Form onSubmit={(fields) => work.run((asking) => open(fields, asking))}>
          <GamePicker rules={rules} onChange={setRules} />
          <DealFields />
          <TextOrFile name="moves" label="The moves" example="5D>F, deal x3, 7D on 8S…" />
          <Switch isOn={dealsByItself} onChange={setDealsByItself} hint="PySolFC does so.">
            My app deals by itself whenever the waste is empty
          </Switch>
          <WorkStatus work={work} doing="Reading the game" />
          <button type="submit" class="primary">
            Review
          </button>
        </Form>
      </details>
    </div>
  );
}
