import { RotateCcw } from "lucide-preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Board, Option, Pile } from "../generated/protocol";
import { Dialog } from "../parts/Dialog";
import { useDoubleTaps } from "../parts/doubleTaps";
import { useShortcuts } from "../parts/shortcuts";
import { Arrows, type Mark } from "./Arrows";
import { Cards } from "./Cards";
import { useDragging } from "./dragging";
import { type Layout, layOut, placedAt, units } from "./layout";

const KEYS: Record<string, string> = { d: "stock", w: "waste", r: "reserve" };
for (const number of "1234") KEYS[number] = `T${number}`;

export const NO_MOVE = "Nothing can be played from there now.";

export interface Hand {
  options: Option[];
  play(move: string): unknown;
  onNoMove(): void;
}

interface Props {
  board: Board;
  marks?: Mark[];
  /** Without one, the cards are only to be looked at. */
  hand?: Hand;
}

/** It fills the box that its screen's style gives it, and scrolls if a pile is longer. */
export function Table({ board, marks = [], hand }: Props) {
  const felt = useRef<HTMLElement>(null);
  const [[width, height], setSize] = useState<[number, number]>([0, 0]);
  useLayoutEffect(() => {
    const box = felt.current as HTMLElement;
    const measure = () => setSize([box.clientWidth, box.offsetHeight]);
    const observer = new ResizeObserver(measure);
    observer.observe(box);
    measure();
    return () => observer.disconnect();
  }, []);
  const layout = useMemo(() => layOut(board, width, height), [board, width, height]);
  return (
    <section class="felt" ref={felt} aria-label="The table" tabIndex={hand ? undefined : 0}>
      {width > 0 && <Piles layout={layout} marks={marks} hand={hand} />}
    </section>
  );
}

function Piles({ layout, marks, hand }: { layout: Layout; marks: Mark[]; hand?: Hand }) {
  const options = hand?.options ?? [];
  const play = (move: string) => hand?.play(move);
  const { drag, handlersFor, cardTapped } = useDragging(layout, options, play);
  const [choices, setChoices] = useState<Option[] | null>(null);

  const isDoubleTap = useDoubleTaps();

  const optionsFrom = (pile: Pile) => options.filter((option) => option.source === pile.id);
  function playOrAsk(sure: Option | undefined, offered: Option[]) {
    if (sure) play(sure.move);
    else if (offered.length > 0) setChoices(offered);
    else hand?.onNoMove();
  }

  /** A key names no card, so it asks unless the pile has just one move. */
  function playFrom(pile: Pile) {
    const all = optionsFrom(pile);
    playOrAsk(all.length === 1 ? all[0] : undefined, all);
  }

  /** A tap plays its card's obvious move. It moves no other card without asking. */
  function playTapped(pile: Pile, card: string | null) {
    if (isDoubleTap(pile.id)) return;
    const all = optionsFrom(pile);
    const own = all.filter((option) => option.card === card);
    const obvious = own.find((option) => option.is_obvious);
    playOrAsk(obvious, own.length > 0 ? own : all);
  }

  useShortcuts((key) => {
    const pile = layout.piles.find((laid) => laid.pile.id === KEYS[key])?.pile;
    return pile && hand && (() => playFrom(pile));
  });

  const size = { width: units(layout.width), height: units(layout.height) };
  return (
    <>
      <div
        class={`piles${layout.scrolls ? " scrolls" : ""}`}
        style={{ ...size, fontSize: `${10 * layout.scale}px` }}
      >
        <Cards piles={layout.piles} drag={drag} />
        {!drag && <Arrows layout={layout} marks={marks} />}
        {layout.piles.map((laid) => {
          const { pile } = laid;
          const takesIt = options.some(
            (it) => it.card === drag?.card && it.destination === pile.id,
          );
          const common = { class: `pile${takesIt ? " open" : ""}`, style: placedAt(laid) };
          if (!hand || (pile.kind === "foundation" && optionsFrom(pile).length === 0)) {
            return <div key={pile.id} {...common} role="img" aria-label={pile.words} />;
          }
          const canRedeal = pile.cards.length === 0 && optionsFrom(pile).length > 0;
          const onClick = (click: MouseEvent) => {
            const tapped = cardTapped(click);
            if (tapped === "key" || pile.kind === "stock") playFrom(pile);
            else if (tapped !== "drag") playTapped(pile, tapped.card);
          };
          return (
            <button
              key={pile.id}
              type="button"
              aria-label={pile.words}
              onClick={onClick}
              {...common}
              {...handlersFor(laid)}
            >
              {canRedeal && <RotateCcw aria-hidden="true" />}
            </button>
          );
        })}
      </div>
      {choices && (
        <Dialog title="Which move?" onClose={() => setChoices(null)}>
          <div class="menu">
            {choices.map(({ move, words }) => {
              const choose = () => {
                setChoices(null);
                play(move);
              };
              return (
                <button key={move} type="button" onClick={choose}>
                  {words}
                </button>
              );
            })}
          </div>
        </Dialog>
      )}
    </>
  );
}
