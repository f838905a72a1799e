import { ShieldCheck, ShieldX } from "lucide-preact";
import { thinker } from "../../engine/client";
import { useAnswer } from "../../engine/work";
import { WorkStatus } from "../../parts/WorkStatus";
import { address } from "../../routes";
import { Table } from "../../table/Table";

export function CertificateCheck({ file, showsSubject }: { file: Blob; showsSubject?: boolean }) {
  const [checked, work] = useAnswer((asking) => thinker.ask("check_file", {}, { ...asking, file }));
  const subject = showsSubject ? checked?.subject : null;
  const Shield = checked?.holds ? ShieldCheck : ShieldX;
  return (
    <div class="stack tight" aria-live="polite">
      <WorkStatus work={work} doing="Checking the certificate" />
      {checked && (
        <>
          <h2 class={`verdict ${checked.holds ? "winnable" : "unwinnable"}`}>
            <Shield aria-hidden="true" />
            {checked.words}
          </h2>
          <p>{`${subject?.claim ?? ""} ${checked.meaning}`}</p>
        </>
      )}
      {subject && (
        <>
          <small>{`Rules: ${subject.rules}.`}</small>
          <Table board={subject.board} />
          <a href={address("solve", subject.link)}>Solve this position</a>
        </>
      )}
    </div>
  );
}
