import { useEffect, useState } from "preact/hooks";
import { artOf, cardPicture } from "../../catalogue";
import type { Betting, BurtTable, Side } from "../../generated/protocol";
import { Button, Choice, Form, Switch } from "../../parts/controls";
import { Dialog } from "../../parts/Dialog";
import { useDoubleTaps } from "../../parts/doubleTaps";
import { useKeptFocus } from "../../parts/focus";
import { useShortcuts } from "../../parts/shortcuts";
import { Waiting } from "../../parts/Waiting";
import { WorkStatus } from "../../parts/WorkStatus";
import { changeSettings, settings } from "../../storage/settings";
import { useOtherTabs, useSaved } from "../../storage/useSaved";
import { CountPractice, Odds } from "./aids";

const RULES = [
  ["fair", "Fair"],
  ["original", "As printed in 1984"],
] as const;

export function Burt() {
  const { burt_rules: rules, shows_odds, shows_count } = settings.value;
  const { shown: table, work, act } = useSaved<BurtTable>("burt");
  const [amount, setAmount] = useState("100");
  const [asksToGiveUp, setAsksToGiveUp] = useState(false);
  const wager = useKeptFocus();
  const isDoubleTap = useDoubleTaps();

  const open = () => act("open_burt", { rules });
  useEffect(() => void open(), [rules]);
  useOtherTabs("burt", open);
  const choose = (draws: boolean) => () => table?.choosing && act("choose", { rules, draws });
  useShortcuts((key) => ({ d: choose(true), s: choose(false) })[key]);
  if (!table) return <Waiting title="Burt's Game" work={work} doing="Loading the engine" back="" />;

  const { betting, choosing } = table;
  /** One button does each thing in turn, so that the focus stays on it. */
  const [verb, go] = betting
    ? ["Bet", () => act("bet", { rules, amount })]
    : choosing
      ? ["Stand", choose(false)]
      : ["Play again", open];
  const once = (action: () => unknown) => () => work.isBusy || isDoubleTap("wager") || action();
  const giveUp = () => {
    setAsksToGiveUp(false);
    void act("give_up", { rules });
  };
  return (
    <div class="study burt">
      <h1>
        Burt's Game
        <small>{table.tally}</small>
      </h1>
      <section class="felt baccarat" aria-label="The table" aria-live="polite">
        <Hand name="You" side={table.player} />
        <Hand name="Computer" side={table.computer} />
        <p>
          <b>{table.headline}</b> {table.details.join(" ")}
        </p>
      </section>
      <div class="beside stack">
        <Form onSubmit={once(go)}>
          <div class="row joined wager" ref={wager}>
            {betting && <BetField betting={betting} amount={amount} onAmount={setAmount} />}
            {choosing && <p>{`Your bet is ${choosing.stake}.`}</p>}
            {choosing && (
              <Button key="draw" kind="primary" onClick={once(choose(true))}>
                Draw
              </Button>
            )}
            <button key="go" type="submit" class="primary">
              {verb}
            </button>
          </div>
        </Form>
        <WorkStatus work={work} doing="Dealing" />
        <section class="panel stack tight">
          <Switch isOn={shows_odds} onChange={(shows_odds) => changeSettings({ shows_odds })}>
            Show the odds and the advised bet
          </Switch>
          {shows_odds && <Odds table={table} onAdvised={(bet) => setAmount(String(bet))} />}
        </section>
        <section class="panel stack tight">
          <Switch isOn={shows_count} onChange={(shows_count) => changeSettings({ shows_count })}>
            Practise the running count
          </Switch>
          {shows_count && <CountPractice table={table} />}
        </section>
        <details class="panel">
          <summary>The rules</summary>
          <div class="stack tight">
            <p>{table.rules}</p>
            <Choice
              legend="Rules"
              choices={RULES}
              value={rules}
              onChange={(burt_rules) => changeSettings({ burt_rules })}
            />
            <Button isOff={!betting || table.hands === 0} onClick={() => setAsksToGiveUp(true)}>
              Give up this game
            </Button>
          </div>
        </details>
      </div>
      {asksToGiveUp && (
        <Dialog title="Give up this game?" onClose={() => setAsksToGiveUp(false)}>
          <p>It counts as lost, and a new game begins.</p>
          <div class="row even">
            <Button onClick={() => setAsksToGiveUp(false)}>Play on</Button>
            <Button kind="primary" onClick={giveUp}>
              Give up
            </Button>
          </div>
        </Dialog>
      )}
    </div>
  );
}

function Hand({ name, side: { bank, cards, total } }: { name: string; side: Side }) {
  const shown = cards.length > 0 ? cards : [null, null];
  return (
    <div class="hand">
      <h2>
        {name} <b>{bank}</b>
      </h2>
      <div>
        {shown.map((card, place) => (
          <img
            key={card ?? place}
            src={cardPicture(card)}
            alt={card ? artOf(card).spoken : "face down"}
          />
        ))}
      </div>
      <span>{`Total ${total ?? "?"}`}</span>
    </div>
  );
}

function BetField(props: { betting: Betting; amount: string; onAmount(amount: string): void }) {
  const { betting, amount, onAmount } = props;
  return (
    <>
      <label class="field">
        Your bet, in dollars
        <input
          inputMode="numeric"
          autoComplete="off"
          value={amount}
          onInput={(it) => onAmount(it.currentTarget.value)}
        />
      </label>
      <Button onClick={() => onAmount(String(betting.most))}>Most</Button>
    </>
  );
}
