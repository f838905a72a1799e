// The app's own save: the settings, and the games that have ended. See docs/programmers/formats.md.
import { computed, signal } from "@preact/signals";
import type { GameSummary } from "../generated/protocol";
import { leaveAlone, readText, setAside, watchOtherTabs, writeText } from "./texts";

const FORMAT = "cardproof-web-save";
const VERSION = 1;
const MOST_RECENT_GAMES = 50;

/** The first of each is its default. */
const CHOICES = {
  theme: ["system", "light", "dark"],
  difficulty: ["any", "winnable", "easy", "medium", "hard"],
  sees: ["all", "top"],
  burt_rules: ["fair", "original"],
} as const;
const OTHER_DEFAULTS = {
  rules: "rules=antic",
  own_rules: "rules=antic",
  effort: 1,
  shows_sign: false,
  shows_odds: false,
  shows_count: false,
  contrasting_cards: false,
  shortcuts: true,
};
const SUMMARY_KEYS = ["game", "deal", "rules", "link", "result"] as const;

export type Settings = typeof OTHER_DEFAULTS & {
  [Name in keyof typeof CHOICES]: (typeof CHOICES)[Name][number];
};

interface AppSave {
  settings: Settings;
  recent: GameSummary[];
}

const saved = signal(load());
export const settings = computed(() => saved.value.settings);
export const recentGames = computed(() => saved.value.recent);

watchOtherTabs("app", () => {
  saved.value = load();
});

export function changeSettings(changes: Partial<Settings>): void {
  const latest = load();
  keep({ ...latest, settings: { ...latest.settings, ...changes } });
}

export function rememberGame(game: GameSummary): void {
  const latest = load();
  keep({ ...latest, recent: [game, ...latest.recent].slice(0, MOST_RECENT_GAMES) });
}

function keep(save: AppSave): void {
  saved.value = save;
  writeText("app", JSON.stringify({ format: FORMAT, version: VERSION, ...save }));
}

function load(): AppSave {
  const text = readText("app");
  const stored = text === null ? undefined : parsed(text);
  if (stored?.format === FORMAT && stored.version === VERSION && isGameList(stored.recent)) {
    return { settings: settingsFrom(Object(stored.settings)), recent: stored.recent };
  }
  if (stored?.format === FORMAT && Number(stored.version) > VERSION) {
    leaveAlone("app", "A newer cardproof saved your settings and your list of games.");
  } else if (stored) {
    setAside("app", "Your saved settings and list of games are damaged, so they start afresh.");
  }
  return { settings: settingsFrom({}), recent: [] };
}

function parsed(text: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
  }
}

function isGameList(value: unknown): value is GameSummary[] {
  const isGame = (game: unknown) =>
    SUMMARY_KEYS.every((key) => typeof Object(game)[key] === "string");
  return Array.isArray(value) && value.every(isGame);
}

/** A setting that is missing or unknown takes its default. */
function settingsFrom(stored: Record<string, unknown>): Settings {
  return Object.fromEntries([
    ...Object.entries(CHOICES).map(([name, choices]) => [
      name,
      choices.find((choice) => choice === stored[name]) ?? choices[0],
    ]),
    ...Object.entries(OTHER_DEFAULTS).map(([name, usual]) => [
      name,
      typeof stored[name] === typeof usual ? stored[name] : usual,
    ]),
  ]);
}
