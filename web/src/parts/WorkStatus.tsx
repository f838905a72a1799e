import { TriangleAlert } from "lucide-preact";
import type { Work } from "../engine/work";
import { Button } from "./controls";

/** Progress and Cancel, which the style holds back for a moment; or else what went wrong. */
export function WorkStatus({ work, doing }: { work: Work; doing: string }) {
  const { isBusy, progress, trouble } = work;
  if (isBusy) {
    const known = progress?.share == null ? {} : { value: progress.share };
    return (
      <div class="working">
        <div>
          <span>{progress?.words ?? doing}…</span>
          <progress key={"value" in known} aria-label={doing} {...known} />
        </div>
        <Button onClick={work.cancel}>Cancel</Button>
      </div>
    );
  }
  return (
    trouble && (
      <div class="trouble" role="alert">
        <TriangleAlert aria-hidden="true" />
        <p>{trouble.words}</p>
        {trouble.retry && <Button onClick={trouble.retry}>Try again</Button>}
      </div>
    )
  );
}
