// A hint button for a game written in JavaScript: node hint_button.mjs [SEED] [RULES]
//
// The game holds every card, so it sends them all. With "seen": "stock", the advice uses the stock
// and the waste, which a player can look through, and never the buried cards of the reserve.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const [seed = "2", rules = "solvitaire"] = process.argv.slice(2);
const batch = spawn("cardproof", ["batch"], { stdio: ["pipe", "pipe", "inherit"] });
const answers = createInterface({ input: batch.stdout })[Symbol.asyncIterator]();

async function ask(request) {
  batch.stdin.write(`${JSON.stringify({ ...request, rules })}\n`);
  const answer = JSON.parse((await answers.next()).value);
  if (answer.error) throw new Error(answer.error);
  return answer;
}

/** The one move to show, if any is worth making, and the chance of a win. */
async function hint(position) {
  const advice = await ask({ do: "advise", position, seen: "stock" });
  return { move: advice.moves[0], chance: advice.win_chance };
}

// A player who presses the button before every move. Here cardproof stands in for your game's rules.
let game = await ask({ do: "legal", seed: Number(seed) });
let { move, chance } = await hint(game.position);
console.log(`The chance to win is ${Math.round(100 * chance)}%`);
let presses = 0;
for (; move !== undefined; presses += 1) {
  game = await ask({ do: "legal", position: game.position, moves: [move] });
  ({ move } = await hint(game.position));
}
console.log(`${game.is_won ? "Won" : "Stopped"} after ${presses} hints, for a net of $${game.net}`);
batch.stdin.end();
