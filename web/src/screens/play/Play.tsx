import { Ellipsis, Lightbulb, Plus, Redo2, Undo2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "../../parts/controls";
import { useShortcuts } from "../../parts/shortcuts";
import { WorkStatus } from "../../parts/WorkStatus";
import { settings } from "../../storage/settings";
import { NO_MOVE, Table } from "../../table/Table";
import { type Game, useFinale, useGame, useRemark } from "./game";
import { HowToPlay, MoreDialog } from "./MoreDialog";
import { NewGameDialog } from "./NewGameDialog";
import { Sign } from "./Sign";
import { TotalsList, WinDialog } from "./WinDialog";

export function Play({ query }: { query: string }) {
  const game = useGame(query);
  const { table, work, act } = game;
  const [dialog, setDialog] = useState<"new" | "more" | "win" | null>(null);
  const finale = useFinale(table);
  const isOver = Boolean(table?.is_won) && !finale;
  useEffect(() => setDialog((open) => (isOver ? "win" : open === "win" ? null : open)), [isOver]);

  const undo = () => table?.can_undo && act("step", { way: "undo" });
  const redo = () => table?.can_redo && act("step", { way: "redo" });
  useShortcuts((key) => ({ u: undo, y: redo, h: game.takeHint })[key]);

  const close = () => setDialog(null);
  const startAnother = () => setDialog("new");
  const board = finale ?? table?.board;
  const play = (move: string) => act("play", { moves: [move] });
  return (
    <div class="play">
      <header>
        <h1>
          {table?.heading.game ?? "Play"}
          <small>{table?.heading.deal}</small>
        </h1>
        {table && settings.value.shows_sign && !table.is_won && (
          <Sign key={table.heading.rules + table.heading.deal} game={game} table={table} />
        )}
        {board && (
          <p class="money">
            <b>{board.net}</b>
            <small>{`${board.cards_up} up${table?.is_assisted ? ", assisted" : ""}`}</small>
          </p>
        )}
      </header>
      {table && board ? (
        <Table
          board={board}
          marks={table.hint ? [{ arrow: table.hint.arrow }] : []}
          hand={{ options: table.options, play, onNoMove: () => game.say(NO_MOVE) }}
        />
      ) : (
        <div class="felt" />
      )}
      <div class="talk">
        <WorkStatus work={work} doing={table ? "Thinking" : "Loading the engine"} />
        {!work.trouble && <Talk game={game} />}
        {!table && work.trouble && query && <a href="#/play?">Go to your own game</a>}
      </div>
      <div class="toolbar">
        <Button icon={Plus} onClick={startAnother}>
          New
        </Button>
        <Button icon={Undo2} isOff={!table?.can_undo} onClick={undo}>
          Undo
        </Button>
        <Button icon={Redo2} isOff={!table?.can_redo} onClick={redo}>
          Redo
        </Button>
        <Button
          icon={Lightbulb}
          kind={table?.hint ? "primary" : undefined}
          isOff={!table || table.is_won}
          onClick={game.takeHint}
        >
          {table?.hint ? "Play hint" : "Hint"}
        </Button>
        <Button icon={Ellipsis} isOff={!table} onClick={() => setDialog("more")}>
          More
        </Button>
      </div>
      {table && (
        <aside class="stack tight" aria-label="Totals and rules">
          <TotalsList totals={table.totals} />
          <details open={table.totals.games === 0}>
            <summary>How to play</summary>
            <div class="stack tight">
              <HowToPlay table={table} />
            </div>
          </details>
        </aside>
      )}
      {dialog === "new" && <NewGameDialog game={game} onClose={close} />}
      {dialog === "more" && table && <MoreDialog game={game} table={table} onClose={close} />}
      {dialog === "win" && table && (
        <WinDialog table={table} onNew={startAnother} onClose={close} />
      )}
    </div>
  );
}

/** A hint, the end of the road, or else what has just happened. */
function Talk({ game }: { game: Game }) {
  const { table } = game;
  const remark = useRemark(table);
  return (
    <div class="said">
      <p role="status">
        {remark || table?.hint ? <b>{remark || `${table?.hint?.words}.`} </b> : game.news}
        {!remark && table?.hint?.grounds}
      </p>
      {remark && (
        <Button kind="primary" onClick={game.endAndReview}>
          End and review
        </Button>
      )}
    </div>
  );
}
