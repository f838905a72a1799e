import type { ShownNote, ShownReview } from "../../generated/protocol";

export const NOTE_SIGNS = { mistake: "✗", bad_luck: "○" };
export const NOTE_NAMES = { mistake: "Mistake", bad_luck: "Bad luck" };

export function NoteBadge({ kind }: { kind: ShownNote["kind"] }) {
  return <span class={`badge ${kind}`}>{`${NOTE_SIGNS[kind]} ${NOTE_NAMES[kind]}`}</span>;
}

interface Props {
  review: ShownReview;
  index: number;
  onIndex(index: number): void;
}

/** The chance to win at each frame. A slider lies over it, for the pointer and the keyboard. */
export function Graph({
  review: { frames, chances, notes, chances_in_words },
  index,
  onIndex,
}: Props) {
  const across = (at: number) => (100 * at) / Math.max(frames.length - 1, 1);
  const chanceAt = (at: number) => chances[frames[at]?.moves_played ?? 0];
  const down = (at: number) => 100 * (1 - (chanceAt(at)?.share ?? 0));
  const judged = [...frames.keys()].filter(chanceAt);
  const line = judged.map((at) => `${across(at)},${down(at)}`).join(" ");
  const now = chanceAt(index)?.words ?? "not judged";
  return (
    <figure class="graph">
      <figcaption>
        Chance to win, on the cards seen <b>{now}</b>
      </figcaption>
      <div>
        <svg
          viewBox="0 0 100 100"
          preserveAspectRatio="none"
          role="img"
          aria-label={chances_in_words}
        >
          <path class="half" d="M0,50H100" />
          <polygon points={`0,100 ${line} ${across(judged.length - 1)},100`} />
          <polyline points={line} />
          <path class="cursor" d={`M${across(index)},0V100`} />
        </svg>
        {notes.map(({ number, kind, frame }) => (
          <i
            key={number}
            class={kind}
            aria-hidden="true"
            style={{ left: `${across(frame)}%`, top: `${down(frame)}%` }}
          >
            {NOTE_SIGNS[kind]}
          </i>
        ))}
        <input
          type="range"
          aria-label="Place in the game"
          aria-valuetext={`${frames[index]?.words}; chance ${now}`}
          max={frames.length - 1}
          value={index}
          onInput={(it) => onIndex(it.currentTarget.valueAsNumber)}
        />
      </div>
    </figure>
  );
}
