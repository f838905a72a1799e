// Where each pile and card lies. Lengths are in units, of which a card has 70 by 100.
import type { Board, Pile } from "../generated/protocol";

export const CARD = { width: 70, height: 100 };

export interface Point {
  x: number;
  y: number;
}
export interface Box extends Point {
  width: number;
  height: number;
}
export interface LaidCard extends Point {
  card: string | null;
  isFaceUp: boolean;
}
export interface LaidPile extends Box {
  pile: Pile;
  cards: LaidCard[];
}
export interface Layout {
  /** Pixels to a unit. */
  scale: number;
  width: number;
  height: number;
  scrolls: boolean;
  piles: LaidPile[];
}

interface Plan {
  width: number;
  leastHeight: number;
  wasteStep: Point;
  /** The reserve's face-down cards are fanned by this step, up to so many. */
  faceDown: { step: number; most: number };
  /** Of the pile that is the `index`th of its kind. */
  corner(kind: Pile["kind"], index: number): Point;
}

/** A phone's: the stock is under the right thumb, and the piles have the whole height. */
const TALL: Plan = {
  width: 392,
  leastHeight: 436,
  wasteStep: { x: 0, y: 22 },
  faceDown: { step: 12, most: 1 },
  corner: (kind, index) => ({
    x: kind === "foundation" || kind === "tableau" ? 6 + 75 * index : 316,
    y: { foundation: 22, stock: 22, tableau: 146, waste: 146, reserve: 314 }[kind],
  }),
};
const WIDE: Plan = {
  width: 590,
  leastHeight: 400,
  wasteStep: { x: 38, y: 0 },
  faceDown: { step: 8, most: Infinity },
  corner: (kind, index) => ({
    x:
      14 + 82 * { stock: 0, reserve: 0, waste: 1, foundation: 3 + index, tableau: 3 + index }[kind],
    y: kind === "reserve" || kind === "tableau" ? 152 : 26,
  }),
};

/** A reserve that is all in view needs a column of its own. */
const OPEN: Plan = {
  ...TALL,
  width: 472,
  leastHeight: 410,
  corner(kind, index) {
    const { x, y } = TALL.corner(kind, index);
    return kind === "reserve" ? { x: 6, y: 22 } : { x: x + 80, y };
  },
};

// Below the least step a card's name would be covered. So a long pile makes the whole table
// smaller, and at the least scale it scrolls.
const FAN_STEP = { least: 20, most: 28 };
const SCALE = { least: 0.68, most: 1.8 };
const LEAST_OF_A_TOP_CARD = 44;
const MARGIN = 8;

export function layOut(board: Board, pixelsWide: number, pixelsHigh: number): Layout {
  const scaleOf = ({ width }: Plan, height: number) =>
    Math.min(pixelsWide / width, Math.max(pixelsHigh / height, SCALE.least), SCALE.most);
  const isWide = scaleOf(WIDE, WIDE.leastHeight) >= 0.9 * scaleOf(TALL, TALL.leastHeight);
  const plan = board.shows_reserve ? OPEN : isWide ? WIDE : TALL;
  const needed = board.piles.map(
    ({ kind, face_up }) =>
      plan.corner(kind, 0).y + FAN_STEP.least * (face_up - 1) + LEAST_OF_A_TOP_CARD,
  );
  const height = Math.max(plan.leastHeight, ...needed);
  const scale = scaleOf(plan, height);
  const piles = board.piles.map((pile) => {
    const index = board.piles.filter((other) => other.kind === pile.kind).indexOf(pile);
    return layPile(pile, plan.corner(pile.kind, index), plan, pixelsHigh / scale);
  });
  const inView = pixelsHigh / scale;
  const size = { width: plan.width, height: Math.max(height, inView) - 1 };
  return { scale, ...size, scrolls: size.height > inView, piles };
}

function layPile(pile: Pile, corner: Point, plan: Plan, tableHeight: number): LaidPile {
  const covered = pile.cards.length - pile.face_up;
  const under = pile.kind === "reserve" ? plan.faceDown.step : 0;
  const room = tableHeight - MARGIN - CARD.height - corner.y;
  const down = Math.min(
    Math.max(room / Math.max(pile.face_up - 1, 1), FAN_STEP.least),
    FAN_STEP.most,
  );
  const step = pile.kind === "waste" ? plan.wasteStep : { x: 0, y: down };
  const liesFaceUp = pile.kind === "waste" || pile.kind === "foundation";
  const cards = pile.cards.map((card, depth) => ({
    card,
    isFaceUp: liesFaceUp || depth >= covered,
    x: corner.x + step.x * Math.max(depth - covered, 0),
    y:
      corner.y +
      under * Math.min(depth, covered, plan.faceDown.most) +
      step.y * Math.max(depth - covered, 0),
  }));
  const top = cards.at(-1) ?? corner;
  const size = { width: top.x - corner.x + CARD.width, height: top.y - corner.y + CARD.height };
  return { ...corner, ...size, pile, cards };
}

export function overlap(one: Box, other: Box): number {
  const shared = (start: "x" | "y", size: "width" | "height") =>
    Math.min(one[start] + one[size], other[start] + other[size]) -
    Math.max(one[start], other[start]);
  return Math.max(shared("x", "width"), 0) * Math.max(shared("y", "height"), 0);
}

/** CSS for a length in units. The table sets its font size to ten of them. */
export function units(length: number): string {
  return `${length / 10}em`;
}

export function placedAt({ x, y, width, height }: Box) {
  return { left: units(x), top: units(y), width: units(width), height: units(height) };
}
