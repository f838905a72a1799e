import { useRef, useState } from "preact/hooks";
import { catalogue, isCard } from "../catalogue";

const CARDS = Object.entries(catalogue.cards);
const RANKS = 13;
const STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowUp: -RANKS,
  ArrowDown: RANKS,
};

interface Props {
  label: string;
  /** They can still be picked, so that the engine can say where each was seen. */
  greyed: string[];
  /** It is then dimmed, since a pick would be ignored. */
  isBusy?: boolean;
  onPick(card: string): void;
}

/** One stop for Tab. Within it the arrows move, and typing a card, such as 7H, picks it. */
export function CardPicker({ label, greyed, isBusy, onPick }: Props) {
  const [current, setCurrent] = useState(0);
  const typed = useRef("");

  function moveTo(index: number) {
    typed.current = "";
    setCurrent(index);
  }

  function hear(event: KeyboardEvent) {
    const step = STEPS[event.key];
    if (step) {
      event.preventDefault();
      const buttons = (event.currentTarget as HTMLElement).querySelectorAll("button");
      buttons[(current + step + CARDS.length) % CARDS.length]?.focus();
    } else if (event.key === " " || event.key === "Enter") {
      // After a typed card they only part it from the next, and must not press the focused one.
      if (typed.current) event.preventDefault();
    } else if (event.key.length === 1 && !(event.ctrlKey || event.metaKey)) {
      typed.current = (typed.current + event.key.toUpperCase()).replace("10", "T").slice(-2);
      if (isCard(typed.current)) onPick(typed.current);
    }
  }

  return (
    <fieldset class="picker" aria-label={label} aria-busy={isBusy} onKeyDown={hear}>
      {CARDS.map(([card, art], index) => {
        const isGreyed = greyed.includes(card);
        return (
          <button
            key={card}
            type="button"
            class={isGreyed ? "greyed" : art.is_red ? "red" : "black"}
            tabIndex={index === current ? 0 : -1}
            onFocus={() => moveTo(index)}
            onClick={() => onPick(card)}
          >
            <b aria-hidden="true">{art.rank}</b>
            <span aria-hidden="true">{`${art.suit}\ufe0e`}</span>
            <span class="spoken">{art.spoken + (isGreyed ? ", greyed out" : "")}</span>
          </button>
        );
      })}
    </fieldset>
  );
}
