import type { Work } from "../engine/work";
import { address, type Screen } from "../routes";
import { WorkStatus } from "./WorkStatus";

/** A screen whose answer has not come. */
export function Waiting(props: { title: string; work: Work; doing: string; back: Screen }) {
  return (
    <div class="page stack">
      <h1>{props.title}</h1>
      <WorkStatus work={props.work} doing={props.doing} />
      {props.work.trouble && <a href={address(props.back)}>Choose another</a>}
    </div>
  );
}
