import { CircleCheck, CircleQuestionMark, CircleX } from "lucide-preact";
import type { Sign } from "../generated/protocol";

const ICONS = { winnable: CircleCheck, unwinnable: CircleX, unknown: CircleQuestionMark };

export function VerdictIcon({ verdict }: { verdict: Sign["verdict"] }) {
  const Icon = ICONS[verdict];
  return <Icon aria-hidden="true" />;
}
