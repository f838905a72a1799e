import { useEffect, useState } from "preact/hooks";
import { type Asking, dealer } from "../../engine/client";
import type { Board, PlayTable } from "../../generated/protocol";
import { go, rewriteAddress } from "../../routes";
import { askWithSave } from "../../storage/saves";
import { rememberGame, settings } from "../../storage/settings";
import { useOtherTabs, useSaved } from "../../storage/useSaved";

const HOW_TO_PLAY = "Tap a card to play it, or drag it. Tap the stock to deal.";
const MS_A_CARD_UP = 90;
const MS_BEFORE_A_REMARK = 400;

export type Game = ReturnType<typeof useGame>;

/** The game in play, after opening the one that the link names, if there is a link. */
export function useGame(link: string) {
  const [news, say] = useState("");
  const {
    shown: table,
    work,
    ask,
    act,
  } = useSaved<PlayTable>("canfield", (answer) => {
    if (answer.ended) rememberGame(answer.ended);
    say((last) => answer.news || (answer.can_undo ? last : last || HOW_TO_PLAY));
  });

  useEffect(() => {
    if (!link) return void act("open_table", { rules: settings.value.rules });
    void work.run(async (asking) => {
      await ask("open_game", { link, is_assisted: false }, asking);
      rewriteAddress("play");
    });
  }, []);
  useOtherTabs("canfield", () => act("follow_table", {}));

  async function start(link: string, remark: string | undefined, asking: Asking) {
    await ask("new_game", { link, is_assisted: remark !== undefined }, asking);
    rewriteAddress("play");
    say(remark ?? HOW_TO_PLAY);
  }

  /** The first call shows a hint. Each further one plays it, and shows the next. */
  function takeHint() {
    if (!table || table.is_won || work.isBusy) return;
    void work.run(async (asking) => {
      if (table.hint && (await ask("play", { moves: table.hint.moves }, asking)).is_won) return;
      await ask("hint", {}, asking);
    });
  }

  const endAndReview = () =>
    work.run(async (asking) => {
      if (!table) return;
      if (!table.is_won) {
        const next = await dealer.ask("random_deal", { rules: table.heading.rules }, asking);
        await ask("new_game", { link: next.link, is_assisted: false }, asking);
      }
      go("review", table.link);
    });

  return { table, news, say, work, ask, act, start, takeHint, endAndReview };
}

/** For a screen that has shown the game's hidden cards, or its solution. */
export async function playAssisted(link: string, asking: Asking): Promise<void> {
  await askWithSave("canfield", "open_game", { link, is_assisted: true }, asking);
  go("play");
}

/** While a game finishes by itself, the board to show. The win is already scored and saved. */
export function useFinale(table: PlayTable | null): Board | undefined {
  const [shown, setShown] = useState({ table, count: 0 });
  const count = shown.table === table ? shown.count : 0;
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const board = isStill ? undefined : table?.finale[count];
  useEffect(() => {
    if (!board) return;
    const timer = setTimeout(() => setShown({ table, count: count + 1 }), MS_A_CARD_UP);
    return () => clearTimeout(timer);
  }, [board]);
  return board;
}

/** Whether the game is as good as over. It is asked in a pause, so that it delays no move. */
export function useRemark(table: PlayTable | null): string {
  const [remark, setRemark] = useState({ link: "", words: "" });
  useEffect(() => {
    if (!table || table.is_won) return;
    const timer = setTimeout(async () => {
      // Any trouble will be reported at the next move.
      const answer = await askWithSave("canfield", "remark", {}).catch(() => ({ words: "" }));
      setRemark({ link: table.link, words: answer.words });
    }, MS_BEFORE_A_REMARK);
    return () => clearTimeout(timer);
  }, [table?.link]);
  return remark.link === table?.link ? remark.words : "";
}
