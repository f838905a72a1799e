import { Trophy } from "lucide-preact";
import type { PlayTable, Totals } from "../../generated/protocol";
import { Button } from "../../parts/controls";
import { Dialog } from "../../parts/Dialog";
import { go } from "../../routes";

export function WinDialog(props: { table: PlayTable; onNew(): void; onClose(): void }) {
  const { table, onNew, onClose } = props;
  return (
    <Dialog title="You won!" onClose={onClose}>
      <p class="prize">
        <Trophy aria-hidden="true" />
        {table.board.net}
      </p>
      <TotalsList totals={table.totals} />
      <div class="row even">
        <Button kind="primary" onClick={onNew}>
          New game
        </Button>
        <Button onClick={() => go("review", table.link)}>Review</Button>
      </div>
    </Dialog>
  );
}

export function TotalsList({ totals }: { totals: Totals }) {
  const figures = {
    Played: totals.games,
    Won: totals.wins,
    Assisted: totals.assisted,
    Total: totals.net,
  };
  return (
    <dl class="figures">
      {Object.entries(figures).map(([name, figure]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}
