import { BookOpen, ChartLine, RotateCcw, SearchCheck, Share2 } from "lucide-preact";
import { useState } from "preact/hooks";

import type { PlayTable } from "../../generated/protocol";
import { Button, Paragraphs, Switch } from "../../parts/controls";
import { Dialog } from "../../parts/Dialog";
import { GameList } from "../../parts/GameList";
import { ShareDialog } from "../../parts/sharing";

import { go } from "../../routes";
import { changeSettings, settings } from "../../storage/settings";
import type { Game } from "./game";
import { TotalsList } from "./WinDialog";

interface Props {
  game: Game;
  table: PlayTable;
  onClose(): void;
}

export function MoreDialog({ game, table, onClose }: Props) {
  const [page, setPage] = useState<"menu" | "rules" | "share">("menu");
  if (page === "rules") {
    return (
      <Dialog title={table.heading.game} onClose={onClose}>
        <HowToPlay table={table} />
      </Dialog>
    );
  }
  if (page === "share") return <ShareDialog link={table.link} onClose={onClose} />;

  const closing = (action: () => unknown) => () => {
    onClose();
    action();
  };
  const solve = () =>
    game.work.run(async (asking) => {
      await game.ask("count_as_assisted", {}, asking);
      go("solve", table.link);
    });
  const restart = () => game.act("step", { way: "restart" });
  return (
    <Dialog title="This game" onClose={onClose}>
      <div class="menu">
        <Button icon={BookOpen} onClick={() => setPage("rules")}>
          How to play
        </Button>
        <Button
          icon={ChartLine}
          isOff={!(table.can_undo || table.is_won)}
          onClick={closing(game.endAndReview)}
        >
          {table.is_won ? "Review" : "End and review"}
        </Button>
        <Button icon={RotateCcw} isOff={!table.can_undo} onClick={closing(restart)}>
          Start this deal over
        </Button>
        <Button icon={SearchCheck} isOff={table.is_won} onClick={closing(solve)}>
          Solve from here
        </Button>
        <Button icon={Share2} onClick={() => setPage("share")}>
          Share or export
        </Button>
      </div>
      <Switch
        isOn={settings.value.shows_sign}
        onChange={(shows_sign) => changeSettings({ shows_sign })}
        hint="The solver sees the hidden cards. Like hints and undo, this marks a game as assisted."
      >
        Show whether the game can still be won
      </Switch>
      <TotalsList totals={table.totals} />
      {table.unfinished.length > 0 && (
        <>
          <h3>Your other unfinished games</h3>
          <GameList games={table.unfinished} opens="play" />
        </>
      )}
    </Dialog>
  );
}

export function HowToPlay({ table }: { table: PlayTable }) {
  return (
    <>
      <p>
        Send every card up to the four foundations along the top. The piles below them are the
        tableau. Tap a card to play it, or drag it; tap the stock to deal.
      </p>
      <Paragraphs of={table.rules} />
    </>
  );
}
