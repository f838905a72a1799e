import { ChevronRight } from "lucide-preact";
import type { GameSummary } from "../generated/protocol";
import { address, type Screen } from "../routes";

export function GameList({ games, opens }: { games: GameSummary[]; opens: Screen }) {
  return (
    <ul class="games">
      {games.map(({ game, deal, result, link }, index) => (
        <li key={`${games.length - index}`}>
          <a href={address(opens, link)}>
            <span>
              {game}
              <small>{deal}</small>
            </span>
            <b>{result}</b>
            <ChevronRight aria-hidden="true" />
          </a>
        </li>
      ))}
    </ul>
  );
}
