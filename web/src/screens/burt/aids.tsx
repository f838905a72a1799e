import { Minus, Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import { catalogue } from "../../catalogue";
import type { BurtTable } from "../../generated/protocol";
import { Button } from "../../parts/controls";

const signed = (number: number) => (number > 0 ? `+${number}` : String(number));

export function Odds(props: { table: BurtTable; onAdvised(bet: number): void }) {
  const { betting, choosing } = props.table;
  if (betting) {
    return (
      <>
        <p>{betting.advice}</p>
        <Button onClick={() => props.onAdvised(betting.advised)}>Use the advised bet</Button>
      </>
    );
  }
  return (
    choosing && (
      <table>
        <caption>{choosing.source}</caption>
        <thead>
          <tr>
            {["Choice", "Win", "Push", "Lose", "Per $1"].map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {choosing.odds.map(({ choice, win, push, lose, per_dollar, is_better }) => (
            <tr key={choice} class={is_better ? "better" : undefined}>
              <th scope="row">{is_better ? `${choice} (better)` : choice}</th>
              <td>{win}</td>
              <td>{push}</td>
              <td>{lose}</td>
              <td>{per_dollar}</td>
            </tr>
          ))}
        </tbody>
      </table>
    )
  );
}

/** The player keeps a count of their own. The true one is shown on request, until the next card. */
export function CountPractice({ table }: { table: BurtTable }) {
  const [own, setOwn] = useState(0);
  const [check, setCheck] = useState<{ table: BurtTable; wasRight: boolean } | null>(null);
  function compare() {
    setCheck({ table, wasRight: own === table.count });
    setOwn(table.count);
  }
  return (
    <>
      <small>Start from 0 at each shuffle, and add this for every card that you see.</small>
      <dl class="figures tags">
        {catalogue.burt_tags.map(({ rank, adds }) => (
          <div key={rank}>
            <dt>{rank}</dt>
            <dd>{signed(adds)}</dd>
          </div>
        ))}
      </dl>
      <div class="row even">
        <Button icon={Minus} label="Count one down" onClick={() => setOwn(own - 1)} />
        <output aria-label="Your count">{signed(own)}</output>
        <Button icon={Plus} label="Count one up" onClick={() => setOwn(own + 1)} />
        <Button onClick={compare}>Check</Button>
      </div>
      <p role="status">
        {check?.table === table &&
          `${check.wasRight ? "Right." : "Not quite."} ${table.count_in_words}`}
      </p>
    </>
  );
}
