import { useEffect, useState } from "preact/hooks";
import { thinker } from "../../engine/client";
import { useWork } from "../../engine/work";
import type { Sign as Finding, PlayTable } from "../../generated/protocol";
import { VerdictIcon } from "../../parts/VerdictIcon";
import type { Game } from "./game";

/** Whether the game can still be won. Moves made during a search are covered by the next one. */
export function Sign({ game, table: { link, is_assisted } }: { game: Game; table: PlayTable }) {
  const work = useWork();
  const [known, setKnown] = useState<{ link: string; finding?: Finding }>({ link: "" });

  useEffect(() => {
    if (work.isBusy || known.link === link) return;
    setKnown((last) => ({ ...last, link }));
    void work.run(async (asking) => {
      setKnown({ link, finding: await thinker.ask("sign", { link }, asking) });
    });
  }, [link, work.isBusy]);
  useEffect(() => void (is_assisted || game.act("count_as_assisted", {})), [is_assisted]);

  const isCurrent = known.link === link && !work.isBusy;
  const finding = work.trouble ? undefined : known.finding;
  return (
    <p
      class={`sign ${finding?.verdict ?? ""} ${isCurrent ? "" : "stale"}`}
      role="status"
      aria-busy={!isCurrent}
    >
      {finding && <VerdictIcon verdict={finding.verdict} />}
      <span>{finding?.words ?? (work.trouble ? "No answer" : "Looking…")}</span>
    </p>
  );
}
