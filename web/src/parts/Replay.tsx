import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, Pause, Play } from "lucide-preact";
import type { ComponentChildren, Ref } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Frame } from "../generated/protocol";
import type { Mark } from "../table/Arrows";
import { Table } from "../table/Table";
import { Button } from "./controls";
import { useShortcuts } from "./shortcuts";

const MS_A_STEP = 900;

interface Line {
  frames: Frame[];
  index: number;
  onIndex(index: number): void;
}

/** A table with the controls that step through a line. Children replace the words. */
export function Replay(
  props: Line & { marks?: Mark[]; boxRef?: Ref<HTMLDivElement>; children?: ComponentChildren },
) {
  const { frames, index, onIndex } = props;
  const last = frames.length - 1;
  const { board, arrow, words } = frames[index] as Frame;
  const [isPlaying, setPlaying] = useState(false);

  useEffect(() => {
    if (index === last) setPlaying(false);
    if (!isPlaying || index === last) return;
    const timer = setTimeout(() => onIndex(index + 1), MS_A_STEP);
    return () => clearTimeout(timer);
  }, [isPlaying, index, frames]);

  const toward = (target: number) => () => {
    setPlaying(false);
    onIndex(Math.min(Math.max(target, 0), last));
  };
  useShortcuts((key) => ({ arrowleft: toward(index - 1), arrowright: toward(index + 1) })[key]);

  const [isFirst, isLast] = [index === 0, index === last];
  return (
    <div class="replay" ref={props.boxRef}>
      <Table board={board} marks={props.marks ?? (arrow ? [{ arrow }] : [])} />
      <div class="step-words">
        <p aria-live={isPlaying ? "off" : "polite"}>{props.children || <b>{words}</b>}</p>
        <small>{`${board.cards_up} up, ${board.net}`}</small>
      </div>
      <div class="steppers">
        <Button icon={ChevronFirst} label="To the start" isOff={isFirst} onClick={toward(0)} />
        <Button icon={ChevronLeft} label="Back" isOff={isFirst} onClick={toward(index - 1)} />
        <Button
          icon={isPlaying ? Pause : Play}
          label={isPlaying ? "Pause" : "Play through"}
          isOff={isLast}
          onClick={() => setPlaying(!isPlaying)}
        />
        <Button
          icon={ChevronRight}
          kind="primary"
          label="Next"
          isOff={isLast}
          onClick={toward(index + 1)}
        />
        <Button icon={ChevronLast} label="To the end" isOff={isLast} onClick={toward(last)} />
      </div>
    </div>
  );
}

interface ListProps extends Line {
  numberOf(frame: Frame, index: number): number;
  badgeOf?(frame: Frame): ComponentChildren;
}

/** Only the current step is a stop for Tab; the arrow keys reach the others. */
export function StepList({ frames, index, onIndex, numberOf, badgeOf }: ListProps) {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    const row = list.current?.children[index] as HTMLElement | undefined;
    // Not scrollIntoView, which would take a phone's page away from the table.
    list.current?.scrollTo({ top: (row?.offsetTop ?? 0) - list.current.clientHeight / 2 });
    if (list.current?.contains(document.activeElement)) {
      row?.querySelector("button")?.focus({ preventScroll: true });
    }
  }, [index]);
  return (
    <ol class="step-list" ref={list} aria-label="The moves">
      {frames.map((frame, at) => (
        <li key={`${frame.moves_played} ${frame.words}`}>
          <button
            type="button"
            tabIndex={at === index ? 0 : -1}
            aria-current={at === index ? "step" : undefined}
            onClick={() => onIndex(at)}
          >
            <small>{frame.arrow && numberOf(frame, at)}</small>
            <span>{frame.words}</span>
            {badgeOf?.(frame)}
          </button>
        </li>
      ))}
    </ol>
  );
}
