import { Undo2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { artOf, cardPicture, isCard } from "../catalogue";
import { type Asking, dealer, type Request } from "../engine/client";
import { useWork } from "../engine/work";
import type { Question } from "../generated/protocol";
import { address, rewriteAddress } from "../routes";
import { CardPicker } from "./CardPicker";
import { Button } from "./controls";
import { useKeptFocus } from "./focus";
import { WorkStatus } from "./WorkStatus";

type Asked = Request<"ask_for_position">;
export type Told = Asked["told"];

interface Props {
  screen: "advise" | "solve";
  /** The answers are kept in the address, beside the rules, so that a reload loses none. */
  query: string;
  title: string;
  rules: string;
  topic: Asked["topic"];
  onAllTold(told: Told, link: string | null, asking: Asking): unknown;
}

const spelled = (told: Told) =>
  told.map((it) => `.${Array.isArray(it) ? it.join("-") : it}`).join("");

function toldIn(query: string): Told {
  const [, ...answers] = (new URLSearchParams(query).get("told") ?? "").split(".");
  return answers.map((it) => (/^\d+$/.test(it) ? Number(it) : it.split("-").filter(isCard)));
}

/** Asks for a position. An answer is kept only once the engine has taken it. */
export function Questions({ screen, query, title, rules, topic, onAllTold }: Props) {
  const work = useWork({ outlivesScreen: true });
  const [{ told, question }, setStage] = useState({
    told: [] as Told,
    question: null as Question | null,
  });
  const [picked, setPicked] = useState<string[]>([]);
  const page = useKeptFocus();

  const tell = (answers: Told) =>
    work.run(async (asking) => {
      const next = await dealer.ask("ask_for_position", { rules, topic, told: answers }, asking);
      if (!next.question) return onAllTold(answers, next.link, asking);
      setStage({ told: answers, question: next.question });
      setPicked([]);
      const fields = new URLSearchParams(query);
      fields.set("told", spelled(answers));
      rewriteAddress(screen, String(fields));
    });
  useEffect(() => void tell(toldIn(query)), []);

  function pick(card: string) {
    if (work.isBusy) return;
    if (picked.length + 1 === question?.most) void tell([...told, [...picked, card]]);
    else if (!picked.includes(card)) setPicked([...picked, card]);
  }
  const undo = () => (picked.length > 0 ? setPicked(picked.slice(0, -1)) : tell(told.slice(0, -1)));
  const cards = [...told.flatMap((answer) => (Array.isArray(answer) ? answer : [])), ...picked];

  return (
    <div class="page stack" ref={page}>
      <h1>{title}</h1>
      {question && (
        <section class="panel stack">
          <h2 class="question" aria-live="polite">
            {question.words}
          </h2>
          {question.wants_cards ? (
            <CardPicker
              label={question.words}
              greyed={[...question.seen, ...picked]}
              onPick={pick}
            />
          ) : (
            <Numbers question={question} onPick={(number) => tell([...told, number])} />
          )}
          <div class="row">
            <Button icon={Undo2} isOff={told.length + picked.length === 0} onClick={undo}>
              Undo
            </Button>
            {question.wants_cards && question.least < question.most && (
              <Button
                kind="primary"
                isOff={picked.length < question.least}
                onClick={() => tell([...told, picked])}
              >
                {picked.length + question.least > 0 ? "That is all" : "It is empty"}
              </Button>
            )}
          </div>
        </section>
      )}
      <WorkStatus work={work} doing="Thinking" />
      {!question && work.trouble && <a href={address(screen)}>Start again</a>}
      {cards.length > 0 && (
        <section class="told" aria-label="The cards so far">
          {cards.map((card) => (
            <img key={card} src={cardPicture(card)} alt={artOf(card).spoken} />
          ))}
        </section>
      )}
    </div>
  );
}

function Numbers({ question, onPick }: { question: Question; onPick(number: number): void }) {
  const { least, most, words } = question;
  return (
    <fieldset class="numbers" aria-label={words}>
      {Array.from({ length: most - least + 1 }, (_, index) => least + index).map((number) => (
        <Button key={number} onClick={() => onPick(number)}>
          {String(number)}
        </Button>
      ))}
    </fieldset>
  );
}
