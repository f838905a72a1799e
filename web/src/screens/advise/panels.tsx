import { ChartLine } from "lucide-preact";
import { thinker } from "../../engine/client";
import { useAnswer } from "../../engine/work";
import type { ShownAdvice } from "../../generated/protocol";
import { Button } from "../../parts/controls";
import { WorkStatus } from "../../parts/WorkStatus";
import { go } from "../../routes";
import { readText } from "../../storage/texts";
import { ADVISED_GAME } from "../review/Review";

interface AdviceProps {
  advice: ShownAdvice;
  /** Then telling that card says that the advice was followed. */
  needsCard: boolean;
  /** Without it, the advice has been played, and stays only so that the grid does not move. */
  onFollow?(steps: number | null): void;
}

export function AdvicePanel({
  advice: { chance, outlook, steps },
  needsCard,
  onFollow,
}: AdviceProps) {
  return (
    <>
      <div class="outlook">
        <span>
          <b>{chance.words}</b> <small>chance to win</small>
        </span>
        <small>{outlook}</small>
      </div>
      <ol class="advice">
        {steps.map(({ words, note }, index) => (
          <li key={`${steps.length - index}`}>
            <span>
              <b>{words}</b>
              <small>{note}</small>
            </span>
            {index < steps.length - 1 && (
              <Button
                kind="quiet"
                isOff={!onFollow}
                label={`Only this far: step ${index + 1}`}
                onClick={() => onFollow?.(index + 1)}
              >
                Only this far
              </Button>
            )}
          </li>
        ))}
      </ol>
      {!needsCard && (
        <Button kind="primary" onClick={() => onFollow?.(null)}>
          {steps.length > 0 ? "I have played that" : "End the game"}
        </Button>
      )}
    </>
  );
}

export function EndPanel({ result, wantsCards }: { result: string; wantsCards: boolean }) {
  return (
    <>
      <h2>{result}</h2>
      {wantsCards ? (
        <p>To learn whether it could have been won, tap in the cards that were never turned up.</p>
      ) : (
        <CouldHaveWon />
      )}
      <Button icon={ChartLine} onClick={() => go("review", ADVISED_GAME)}>
        Review my moves
      </Button>
    </>
  );
}

function CouldHaveWon() {
  const [verdict, work] = useAnswer((asking) =>
    thinker.ask("could_have_won", { save: readText("advise") }, asking),
  );
  return verdict ? <p>{verdict.words}</p> : <WorkStatus work={work} doing="Solving your deal" />;
}
