// The texts that the app keeps in localStorage. What cannot be kept there lasts as long as the tab.
import { announce, withdraw } from "../notices";

export type Shelf = "canfield" | "advise" | "burt" | "app";

const unstored = new Map<Shelf, string | null>();
const leftAlone = new Set<Shelf>();
const NOT_SAVING =
  "Your games are not being saved, because this browser's storage is full or turned off. " +
  "You can play on in this tab, and Share gives a link that keeps a game of Canfield.";

const keyOf = (shelf: Shelf) => `cardproof.${shelf}`;

export function readText(shelf: Shelf): string | null {
  const text = unstored.get(shelf);
  if (text !== undefined) return text;
  try {
    return localStorage.getItem(keyOf(shelf));
  } catch {
    return null;
  }
}

/** A write that fails is tried again with the next one. */
export function writeText(shelf: Shelf, text: string): void {
  const wasFailing = isFailing();
  unstored.set(shelf, text);
  for (const [each, itsText] of unstored) {
    if (itsText !== null && !leftAlone.has(each) && store(keyOf(each), itsText)) {
      unstored.delete(each);
    }
  }
  if (!isFailing()) withdraw("storage");
  else if (!wasFailing) announce("storage", NOT_SAVING);
}

/** For a text from a later release. */
export function leaveAlone(shelf: Shelf, reason: string): void {
  leftAlone.add(shelf);
  unstored.set(shelf, null);
  announce(shelf, `${reason} You can play, but this is not saved until the page is updated.`);
}

/** A damaged text is copied first, and is not overwritten unless that works. */
export function setAside(shelf: Shelf, reason: string): void {
  const aside = `${keyOf(shelf)}-damaged-${Date.now()}`;
  if (store(aside, readText(shelf) ?? "")) {
    localStorage.removeItem(keyOf(shelf));
    announce(shelf, `${reason} The browser keeps a copy, as ${aside}.`);
  } else {
    leftAlone.add(shelf);
    unstored.set(shelf, null);
    announce(shelf, `${reason} It is left as it is, and nothing is saved over it.`);
  }
}

/** Returns the function that stops the watch. */
export function watchOtherTabs(shelf: Shelf, onChange: () => void): () => void {
  const hear = ({ key }: StorageEvent) => key === keyOf(shelf) && onChange();
  addEventListener("storage", hear);
  return () => removeEventListener("storage", hear);
}

function isFailing(): boolean {
  return [...unstored.keys()].some((shelf) => !leftAlone.has(shelf));
}

function store(key: string, text: string): boolean {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}
