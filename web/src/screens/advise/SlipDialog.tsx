import { useState } from "preact/hooks";
import { artOf, catalogue } from "../../catalogue";
import type { AdvisedTable } from "../../generated/protocol";
import { CardPicker } from "../../parts/CardPicker";
import { Dialog } from "../../parts/Dialog";

interface Props {
  table: AdvisedTable;
  onFix(told: string, real: string): void;
  onClose(): void;
}

export function SlipDialog({ table: { seen, seen_twice }, onFix, onClose }: Props) {
  const [told, setTold] = useState(seen_twice);
  const question = told
    ? `What was the card that you gave as ${artOf(told).name}?`
    : "Which card did you give by mistake?";
  const unseen = Object.keys(catalogue.cards).filter((card) => !seen.includes(card));

  function pick(card: string) {
    if (!told) return setTold(card);
    onFix(told, card);
    onClose();
  }
  return (
    <Dialog title="Fix a slip" onClose={onClose}>
      <p aria-live="polite">{question}</p>
      <CardPicker label={question} greyed={told ? [told] : unseen} onPick={pick} />
      <small>If you have given both cards, they change places. Your moves since then stand.</small>
    </Dialog>
  );
}
