import { Copy, Download } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { dealer } from "../engine/client";
import { useAnswer } from "../engine/work";
import { address } from "../routes";
import { Button } from "./controls";
import { Dialog } from "./Dialog";
import { WorkStatus } from "./WorkStatus";

const MS_TO_DOWNLOAD = 60_000;

export function download(name: string, content: Blob | string): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), MS_TO_DOWNLOAD);
}

export function ShareDialog({ link, onClose }: { link: string; onClose(): void }) {
  const [shared, work] = useAnswer(async (asking) => ({
    deal: await dealer.ask("branch_off", { link, moves_kept: 0, new_moves: [] }, asking),
    exported: await dealer.ask("export", { link }, asking),
  }));
  const whole = (fragment: string) => new URL(fragment, location.href).href;
  return (
    <Dialog title="Share" onClose={onClose}>
      <WorkStatus work={work} doing="Making the links" />
      {shared && (
        <>
          <Copyable label="This deal, to play" text={whole(address("play", shared.deal.link))} />
          <Copyable label="The whole game, to review" text={whole(address("review", link))} />
          <h3>For the command line</h3>
          <div class="row">
            {shared.exported.files.map(({ name, text }) => (
              <Button key={name} icon={Download} onClick={() => download(name, text)}>
                {name}
              </Button>
            ))}
          </div>
          <Copyable label="The command that reviews it" text={shared.exported.command} />
        </>
      )}
    </Dialog>
  );
}

function Copyable({ label, text }: { label: string; text: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [news, setNews] = useState("");
  async function copy() {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(text);
      setNews("Copied.");
    } catch {
      setNews("It is selected, for you to copy.");
    }
  }
  return (
    <div>
      <div class="row joined">
        <label class="field">
          {label}
          <input ref={field} readOnly value={text} />
        </label>
        <Button icon={Copy} label={`Copy: ${label}`} onClick={copy} />
      </div>
      <small role="status">{news}</small>
    </div>
  );
}
