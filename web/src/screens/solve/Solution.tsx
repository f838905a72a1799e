import { Download, Share2, Spade } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { type Answer, thinker } from "../../engine/client";
import { useWork } from "../../engine/work";
import { Button } from "../../parts/controls";
import { useKeptFocus } from "../../parts/focus";
import { Replay, StepList } from "../../parts/Replay";
import { download, ShareDialog } from "../../parts/sharing";
import { VerdictIcon } from "../../parts/VerdictIcon";
import { Waiting } from "../../parts/Waiting";
import { WorkStatus } from "../../parts/WorkStatus";
import { playAssisted } from "../play/game";
import { CertificateCheck } from "./CertificateCheck";

const SECONDS = { usual: 60, longer: 600 };

export function Solution({ link }: { link: string }) {
  const work = useWork();
  const [solved, setSolved] = useState<Answer<"solve_game"> | null>(null);
  const [index, setIndex] = useState(0);
  const [isSharing, setSharing] = useState(false);
  const screen = useKeptFocus();

  const solve = (seconds: number, best: boolean) =>
    work.run(async (asking) => {
      setSolved(await thinker.ask("solve_game", { link, seconds, best }, asking));
      setIndex(0);
    });
  useEffect(() => void solve(SECONDS.usual, false), []);
  if (!solved) return <Waiting title="Solve" work={work} doing="Solving" back="solve" />;

  const { heading, verdict, file, moves_played } = solved;
  const line = { frames: solved.frames, index, onIndex: setIndex };
  return (
    <div class="study">
      <h1>
        <span class={`verdict ${verdict}`}>
          <VerdictIcon verdict={verdict} />
          {solved.words}
        </span>
        <small>
          {`${heading.game}: ${heading.deal}${moves_played ? `, after move ${moves_played}` : ""}`}
        </small>
      </h1>
      <Replay {...line} />
      <div class="beside stack" ref={screen}>
        <p>
          {`${solved.meaning} ${solved.money} `}
          <small>{solved.effort}</small>
        </p>
        {verdict === "unknown" && (
          <Button kind="primary" isOff={work.isBusy} onClick={() => solve(SECONDS.longer, false)}>
            Search for up to ten minutes
          </Button>
        )}
        {solved.can_pay_more && (
          <Button isOff={work.isBusy} onClick={() => solve(SECONDS.usual, true)}>
            Look for the best payout
          </Button>
        )}
        <WorkStatus work={work} doing="Solving" />
        {solved.no_certificate && <p>{solved.no_certificate}</p>}
        {file && (
          <section class="panel stack tight">
            <CertificateCheck key={file} file={file} />
            <Button icon={Download} onClick={() => download(`canfield-${verdict}.cert`, file)}>
              Download the certificate
            </Button>
          </section>
        )}
        <div class="row even">
          <Button icon={Spade} onClick={() => work.run((asking) => playAssisted(link, asking))}>
            Play it
          </Button>
          <Button icon={Share2} onClick={() => setSharing(true)}>
            Share
          </Button>
        </div>
        <StepList {...line} numberOf={(_, at) => at} />
      </div>
      {isSharing && <ShareDialog link={link} onClose={() => setSharing(false)} />}
    </div>
  );
}
