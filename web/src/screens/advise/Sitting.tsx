import { Flag, List, Pencil, Undo2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { useAnswer } from "../../engine/work";
import type { AdvisedTable, ShownAdvice } from "../../generated/protocol";
import { CardPicker } from "../../parts/CardPicker";
import { Button, Paragraphs } from "../../parts/controls";
import { Dialog } from "../../parts/Dialog";
import { useKeptFocus } from "../../parts/focus";
import { Waiting } from "../../parts/Waiting";
import { WorkStatus } from "../../parts/WorkStatus";
import { askWithSave } from "../../storage/saves";
import { settings } from "../../storage/settings";
import { useOtherTabs, useSaved } from "../../storage/useSaved";
import { NO_MOVE, Table } from "../../table/Table";
import { AdvicePanel, EndPanel } from "./panels";
import { SlipDialog } from "./SlipDialog";

export function Sitting() {
  const { effort } = settings.value;
  const [remarks, setRemarks] = useState<string[]>([]);
  const [played, setPlayed] = useState<ShownAdvice | null>(null);
  const saved = useSaved<AdvisedTable>("advise", (answer) => setRemarks(answer.remarks));
  const { shown: table, work } = saved;
  const [dialog, setDialog] = useState<"slip" | "moves" | null>(null);
  const panel = useKeptFocus();

  const resume = () => saved.act("resume_advice", { effort, index: 0 });
  useEffect(() => void resume(), []);
  useOtherTabs("advise", resume);
  if (!table) return <Waiting title="Advise" work={work} doing="Thinking" back="advise" />;

  // An answer given while it thinks would be to advice that has not been seen.
  const act: typeof saved.act = async (task, request) => {
    if (work.isBusy) return;
    setPlayed(task === "tell_card" ? (table.advice ?? played) : null);
    await saved.act(task, request);
  };
  const follow = (steps: number | null) => act("follow_advice", { effort, steps });
  const { advice, question, result, seen_twice } = table;
  const listed = advice ?? (result ? null : played);
  const close = () => setDialog(null);
  return (
    <div class="study advising">
      <h1>
        {table.heading.game}
        <small>{table.heading.deal}</small>
      </h1>
      <div class="beside stack">
        <div class="panel stack tight" ref={panel}>
          <div class="stack tight" aria-live="polite">
            {listed && (
              <AdvicePanel
                advice={listed}
                needsCard={question !== null}
                onFollow={advice ? follow : undefined}
              />
            )}
            {result && <EndPanel key={table.save} result={result} wantsCards={question !== null} />}
            {question && <h2 class="question">{question.words}</h2>}
          </div>
          {question && (
            <CardPicker
              label={question.words}
              greyed={question.seen}
              isBusy={work.isBusy}
              onPick={(card) => act("tell_card", { effort, card })}
            />
          )}
          <div role="status">
            <Paragraphs of={remarks} />
          </div>
          {seen_twice && (
            <Button onClick={() => setDialog("slip")}>The earlier one was a slip</Button>
          )}
        </div>
        <WorkStatus work={work} doing="Thinking" />
        <div class="toolbar">
          <Button
            icon={Undo2}
            isOff={!table.can_undo}
            onClick={() => act("step_advice", { effort, way: "undo" })}
          >
            Undo
          </Button>
          <Button icon={Pencil} onClick={() => setDialog("slip")}>
            Fix a slip
          </Button>
          <Button icon={List} onClick={() => setDialog("moves")}>
            Moves
          </Button>
          <Button
            icon={Flag}
            isOff={!advice}
            onClick={() => act("step_advice", { effort, way: "end" })}
          >
            End
          </Button>
        </div>
      </div>
      <div class="replay">
        <Table
          board={table.board}
          marks={advice?.arrow ? [{ arrow: advice.arrow }] : []}
          hand={{
            options: table.options,
            play: (move) => act("play_own_move", { effort, move }),
            onNoMove: () => setRemarks([NO_MOVE]),
          }}
        />
        <small class="centred">
          Your table, before the advice. If you play something else, make that move here.
        </small>
      </div>
      {dialog === "slip" && (
        <SlipDialog
          table={table}
          onFix={(told, real) => act("fix_card", { effort, told, real })}
          onClose={close}
        />
      )}
      {dialog === "moves" && <MovesDialog onClose={close} />}
    </div>
  );
}

function MovesDialog({ onClose }: { onClose(): void }) {
  const [moves, work] = useAnswer((asking) => askWithSave("advise", "advised_moves", {}, asking));
  return (
    <Dialog title="The moves so far" onClose={onClose}>
      <WorkStatus work={work} doing="Listing the moves" />
      {moves && <p>{moves.steps.join(". ") || "None yet"}.</p>}
    </Dialog>
  );
}
