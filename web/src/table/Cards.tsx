import { useMemo, useRef } from "preact/hooks";
import { artOf, cardPicture } from "../catalogue";
import type { Drag } from "./dragging";
import { CARD, type LaidPile, placedAt, units } from "./layout";

const LAYER = { moving: 100, held: 200 };

/** The picture alone. Each card keeps its element wherever it goes, so that CSS can move it. */
export function Cards({ piles, drag }: { piles: LaidPile[]; drag: Drag | null }) {
  const lastPiles = useRef(new Map<string, string>());
  const cards = useMemo(() => {
    const all = piles.flatMap(({ pile, cards }) =>
      cards.map((laid, depth) => {
        const key = laid.card ?? `${pile.id} ${depth}`;
        const hasMoved = (lastPiles.current.get(key) ?? pile.id) !== pile.id;
        const next = cards[depth + 1];
        const isBuried = next?.x === laid.x && next.y === laid.y;
        return { ...laid, key, depth, pile: pile.id, hasMoved, isBuried };
      }),
    );
    lastPiles.current = new Map(all.map(({ key, pile }) => [key, pile]));
    return all.sort((one, other) => (one.key < other.key ? -1 : 1));
  }, [piles]);

  return (
    <div aria-hidden="true">
      {piles.map((laid) => (
        <Place key={laid.pile.id} laid={laid} />
      ))}
      {cards.map(({ key, card, isFaceUp, x, y, depth, pile, hasMoved, isBuried }) => {
        const by = drag?.pile === pile && depth >= drag.depth ? drag.by : null;
        return (
          <img
            key={key}
            class={`card${by ? " held" : ""}${isBuried ? " buried" : ""}`}
            alt=""
            src={cardPicture(isFaceUp ? card : null)}
            style={{
              transform: `translate(${units(x + (by?.x ?? 0))}, ${units(y + (by?.y ?? 0))})`,
              zIndex: 1 + depth + (by ? LAYER.held : hasMoved ? LAYER.moving : 0),
            }}
          />
        );
      })}
    </div>
  );
}

function Place({ laid: { pile, x, y } }: { laid: LaidPile }) {
  const first = pile.starts_with && artOf(pile.starts_with);
  return (
    <div class="place" style={placedAt({ x, y, ...CARD })}>
      <span class="caption">{pile.caption}</span>
      {first && <span class="first">{`${first.rank}${first.suit}\ufe0e`}</span>}
    </div>
  );
}
