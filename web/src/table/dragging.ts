import { useRef, useState } from "preact/hooks";
import type { Option } from "../generated/protocol";
import { CARD, type LaidPile, type Layout, overlap, type Point } from "./layout";

const PIXELS_OF_A_TAP = 8;

/** The cards of a pile from one depth up, on their way somewhere. */
export interface Drag {
  pile: string;
  depth: number;
  card: string;
  by: Point;
}

interface Press {
  from: LaidPile;
  depth: number;
  start: Point;
  isDrag: boolean;
}

/** A tap is left to the click that follows it, which `cardTapped` tells from a key or a drag. */
export function useDragging(layout: Layout, options: Option[], play: (move: string) => unknown) {
  const press = useRef<Press | null>(null);
  const [drag, setDrag] = useState<Drag | null>(null);

  function dragOf(event: PointerEvent): Drag | null {
    if (!press.current || !event.isPrimary) return null;
    const { from, depth, start } = press.current;
    const [x, y] = [event.pageX - start.x, event.pageY - start.y];
    const card = from.cards[depth]?.card;
    if (!card || depth < from.cards.length - from.pile.face_up) return null;
    press.current.isDrag ||= Math.hypot(x, y) > PIXELS_OF_A_TAP;
    const by = { x: x / layout.scale, y: y / layout.scale };
    return press.current.isDrag ? { pile: from.pile.id, depth, card, by } : null;
  }

  /** Among the piles under the card, one that takes it wins. Any other gets the engine's reason. */
  function moveOf({ card, by }: Drag, { from, depth }: Press): string | undefined {
    const { x, y } = from.cards[depth] ?? from;
    const held = { x: x + by.x, y: y + by.y, ...CARD };
    const reach = (laid: LaidPile) =>
      overlap(held, laid.pile.kind === "tableau" ? { ...laid, height: 1e4 } : laid);
    const under = layout.piles
      .filter((laid) => reach(laid) > 0)
      .sort((a, b) => reach(b) - reach(a));
    const moves = under.flatMap(({ pile }) => (pile.target ? [`${card}>${pile.target}`] : []));
    if (under[0]?.pile.id === from.pile.id) return undefined;
    return moves.find((move) => options.some((option) => option.move === move)) ?? moves[0];
  }

  const handlersFor = (from: LaidPile) => ({
    onPointerDown(event: PointerEvent) {
      if (!event.isPrimary || event.button !== 0) return;
      const button = event.currentTarget as HTMLElement;
      const y = from.y + (event.clientY - button.getBoundingClientRect().top) / layout.scale;
      const touched = from.cards.findLastIndex((laid) => laid.y <= y);
      const depth = from.pile.kind === "tableau" ? touched : from.cards.length - 1;
      press.current = { from, depth, start: { x: event.pageX, y: event.pageY }, isDrag: false };
      button.setPointerCapture(event.pointerId);
    },
    onPointerMove(event: PointerEvent) {
      if ((event.currentTarget as HTMLElement).hasPointerCapture(event.pointerId)) {
        setDrag(dragOf(event));
      }
    },
    async onPointerUp(event: PointerEvent) {
      const dropped = drag && dragOf(event);
      const move = dropped && press.current && moveOf(dropped, press.current);
      if (move) await play(move); // the cards stay where they fell until the answer comes
      setDrag(null);
    },
    onPointerCancel: () => setDrag(null),
  });

  function cardTapped(click: MouseEvent): { card: string | null } | "key" | "drag" {
    const last = press.current;
    if (click.detail === 0 || !last) return "key";
    return last.isDrag ? "drag" : { card: last.from.cards[last.depth]?.card ?? null };
  }

  return { drag, handlersFor, cardTapped };
}
