import { Share2, Spade } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { dealer } from "../../engine/client";
import { useWork } from "../../engine/work";
import type { Frame, ShownNote, ShownReview } from "../../generated/protocol";
import { Button } from "../../parts/controls";
import { Replay, StepList } from "../../parts/Replay";
import { ShareDialog } from "../../parts/sharing";
import { WorkStatus } from "../../parts/WorkStatus";
import { playAssisted } from "../play/game";
import { Graph, NoteBadge } from "./Graph";

export function Analysis({ review }: { review: ShownReview }) {
  const { frames, notes, heading, link } = review;
  const work = useWork();
  const [index, setIndex] = useState(0);
  /** The place in the better line, while that is on the table. */
  const [inBetter, setInBetter] = useState<number | null>(null);
  const [isSharing, setSharing] = useState(false);
  const table = useRef<HTMLDivElement>(null);
  const frame = frames[index] as Frame;
  const noteOn = (each: Frame) => notes.find((it) => frames[it.frame] === each);
  const note = noteOn(frame);
  const betterFrame = inBetter === null ? undefined : note?.better[inBetter];

  function show(at: number) {
    setIndex(at);
    setInBetter(null);
  }
  const bringIntoView = () => table.current?.scrollIntoView({ block: "nearest" });
  function showNote({ frame }: ShownNote) {
    show(frame);
    bringIntoView();
  }
  function showLine(at: number | null) {
    setInBetter(at);
    bringIntoView();
  }
  const playOn = (whole: string) =>
    work.run(async (asking) => {
      const new_moves = note?.better_moves.slice(0, betterFrame?.moves_played ?? 0) ?? [];
      const request = { link: whole, moves_kept: frame.moves_played, new_moves };
      await playAssisted((await dealer.ask("branch_off", request, asking)).link, asking);
    });

  const line = { frames, index, onIndex: show };
  const both = note &&
    frame.arrow && [{ arrow: frame.arrow, isPoor: true }, { arrow: note.better_arrow }];
  return (
    <div class="study">
      <header>
        <h1>
          {heading.game} <small>{heading.deal}</small>
        </h1>
        <p>{review.paragraphs.join(" ")}</p>
      </header>
      {note && inBetter !== null ? (
        <Replay frames={note.better} index={inBetter} onIndex={setInBetter} boxRef={table}>
          <span class="badge better">{`✓ ${note.remedy}`}</span>
          <b>{betterFrame?.words}</b>
        </Replay>
      ) : (
        <Replay {...line} marks={both ?? undefined} boxRef={table}>
          {note && (
            <>
              <NoteBadge kind={note.kind} />
              <b>{note.played}</b> <small>{`${note.remedy}: ${note.better[0]?.words}`}</small>
            </>
          )}
        </Replay>
      )}
      <div class="beside stack">
        <Graph review={review} index={index} onIndex={show} />
        {note && <Comparison note={note} showsBetter={inBetter !== null} onShow={showLine} />}
        {link && (
          <div class="row even">
            <Button
              icon={Spade}
              isOff={(betterFrame ?? frame).board.is_won}
              onClick={() => playOn(link)}
            >
              Play on from here
            </Button>
            <Button icon={Share2} onClick={() => setSharing(true)}>
              Share
            </Button>
          </div>
        )}
        <WorkStatus work={work} doing="Setting out the cards" />
        {notes.length > 0 && (
          <section class="menu" aria-label="The moves that mattered">
            {notes.map((each) => (
              <button
                key={each.number}
                type="button"
                aria-current={each === note}
                onClick={() => showNote(each)}
              >
                <span>{each.headline}</span>
                <NoteBadge kind={each.kind} />
              </button>
            ))}
          </section>
        )}
        <StepList
          {...line}
          numberOf={(each) => each.moves_played + 1}
          badgeOf={(each) => {
            const kind = noteOn(each)?.kind;
            return kind && <NoteBadge kind={kind} />;
          }}
        />
      </div>
      {isSharing && link && <ShareDialog link={link} onClose={() => setSharing(false)} />}
    </div>
  );
}

interface ComparisonProps {
  note: ShownNote;
  showsBetter: boolean;
  onShow(inBetter: number | null): void;
}

function Comparison({ note, showsBetter, onShow }: ComparisonProps) {
  return (
    <section class="stack tight">
      <h2>{note.headline}</h2>
      <div class="comparison">
        <button type="button" class="poor" aria-pressed={!showsBetter} onClick={() => onShow(null)}>
          <small>You played</small>
          {note.played}
        </button>
        <button type="button" class="good" aria-pressed={showsBetter} onClick={() => onShow(0)}>
          <small>{`${note.remedy}: see the line`}</small>
          {note.better[0]?.words}
        </button>
      </div>
      <p>{note.reason}</p>
    </section>
  );
}
