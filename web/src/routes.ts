import { signal } from "@preact/signals";

// All is in the address's fragment, such as #/play?seed=5, so any static server will do.

export type Screen = "" | "play" | "review" | "advise" | "solve" | "burt";

function current(visit: number) {
  const [, screen = "", query = ""] = /^#?\/?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  return { screen, query, visit };
}

/** A screen starts afresh with each `visit`. */
export const route = signal(current(0));

addEventListener("hashchange", () => {
  route.value = current(route.value.visit + 1);
});

export function address(screen: Screen, query = ""): string {
  return `#/${screen}${query && "?"}${query}`;
}

export function go(screen: Screen, query = ""): void {
  history.pushState(null, "", address(screen, query));
  route.value = current(route.value.visit + 1);
}

/** For a reload to come back to. It does nothing if the player has gone to another screen. */
export function rewriteAddress(screen: Screen, query = ""): void {
  if (route.value.screen === screen) history.replaceState(null, "", address(screen, query));
}
