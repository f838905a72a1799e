import { thinker } from "../../engine/client";
import { useAnswer } from "../../engine/work";
import { Waiting } from "../../parts/Waiting";
import { readText } from "../../storage/texts";
import { Analysis } from "./Analysis";
import { ChooseGame } from "./ChooseGame";

/** The query that stands for the adviser's latest game, whose cards may not all be known. */
export const ADVISED_GAME = "advised";

export function Review({ query }: { query: string }) {
  return query ? <Reviewing query={query} /> : <ChooseGame />;
}

function Reviewing({ query }: { query: string }) {
  const [review, work] = useAnswer((asking) =>
    query === ADVISED_GAME
      ? thinker.ask("review_advised", { save: readText("advise") }, asking)
      : thinker.ask("review_game", { link: query }, asking),
  );
  if (review) return <Analysis review={review} />;
  return <Waiting title="Review" work={work} doing="Going over your moves" back="review" />;
}
