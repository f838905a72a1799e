import { Grid3x3 } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Asking } from "../../engine/client";
import { useWork } from "../../engine/work";
import { Button, Form } from "../../parts/controls";
import { DealFields, dealIn, passOnRemarks } from "../../parts/DealFields";
import { GamePicker } from "../../parts/GamePicker";
import { Questions } from "../../parts/Questions";
import { WorkStatus } from "../../parts/WorkStatus";
import { go } from "../../routes";
import { changeSettings, settings } from "../../storage/settings";
import { CertificateCheck } from "./CertificateCheck";
import { Solution } from "./Solution";

export function Solve({ query }: { query: string }) {
  const fields = new URLSearchParams(query);
  if (!fields.has("tell")) return query ? <Solution link={query} /> : <ChooseDeal />;
  return (
    <Questions
      screen="solve"
      query={query}
      title="Pick the cards"
      rules={fields.get("rules") ?? ""}
      topic="every card"
      onAllTold={(_, link) => go("solve", link ?? "")}
    />
  );
}

function ChooseDeal() {
  const work = useWork();
  const rules = settings.value.own_rules;
  const [certificate, setCertificate] = useState<File | null>(null);

  async function open(fields: FormData, asking: Asking) {
    const { link, remarks } = await dealIn(fields, rules, asking);
    passOnRemarks(remarks);
    go("solve", link);
  }

  return (
    <div class="page stack">
      <h1>Can this deal be won?</h1>
      <section class="panel">
        <Form onSubmit={(fields) => work.run((asking) => open(fields, asking))}>
          <GamePicker rules={rules} onChange={(own_rules) => changeSettings({ own_rules })} />
          <DealFields />
          <WorkStatus work={work} doing="Reading the deal" />
          <div class="row even">
            <button type="submit" class="primary">
              Solve
            </button>
            <Button
              icon={Grid3x3}
              onClick={() => go("solve", String(new URLSearchParams({ tell: "", rules })))}
            >
              Pick the cards
            </Button>
          </div>
        </Form>
      </section>
      <section class="panel stack">
        <h2>Check a certificate</h2>
        <p>A certificate is the evidence for a verdict. You need not trust whoever made it.</p>
        <label class="field">
          The certificate's file
          <input
            type="file"
            onChange={({ currentTarget }) => setCertificate(currentTarget.files?.[0] ?? null)}
          />
        </label>
        {certificate && <CertificateCheck key={certificate} file={certificate} showsSubject />}
      </section>
    </div>
  );
}
