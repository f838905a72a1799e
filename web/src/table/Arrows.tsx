import type { Arrow } from "../generated/protocol";
import { CARD, type Layout, type Point } from "./layout";

export interface Mark {
  arrow: Arrow;
  /** A poor move is dashed, so that telling it apart needs no colour. */
  isPoor?: boolean;
}

const BARB = { length: 15, angle: 0.5 };

export function Arrows({ layout, marks }: { layout: Layout; marks: Mark[] }) {
  return (
    <svg class="arrows" viewBox={`0 0 ${layout.width} ${layout.height}`} aria-hidden="true">
      {marks.map(({ arrow, isPoor }) => {
        const path = pathOf(layout, arrow);
        return (
          <g key={path} class={isPoor ? "poor" : "good"}>
            <path class="edge" d={path} />
            <path d={path} />
          </g>
        );
      })}
    </svg>
  );
}

/** A ring round the cards that move, and a line from it that crosses neither end's name. */
function pathOf({ piles }: Layout, { card, source, destination }: Arrow): string {
  const [from, to] = [source, destination].map((id) => piles.find(({ pile }) => pile.id === id));
  if (!from || !to) return "";
  const first = from.cards.find((laid) => card && laid.card === card) ?? from.cards.at(-1) ?? from;
  const height = from.y + from.height - first.y;
  const ring = `M${first.x},${first.y}h${CARD.width}v${height}h${-CARD.width}z`;
  const middleOf = ({ x, y }: Point) => ({ x: x + CARD.width * 0.62, y: y + CARD.height * 0.58 });
  const [start, end] = [middleOf(first), middleOf(to.cards.at(-1) ?? to)];
  const heading = Math.atan2(start.y - end.y, start.x - end.x);
  const barb = (turn: number) =>
    `M${end.x},${end.y}l${BARB.length * Math.cos(heading + turn)},${BARB.length * Math.sin(heading + turn)}`;
  return `${ring}M${start.x},${start.y}L${end.x},${end.y}${barb(BARB.angle)}${barb(-BARB.angle)}`;
}
