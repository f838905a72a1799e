import generated from "./generated/catalogue.json";
import type { CardArt, Catalogue } from "./generated/protocol";
import { settings } from "./storage/settings";

export const catalogue = generated as Catalogue;

const pictures = new Map<string, HTMLImageElement>();

function pictureOf(drawing: string): string {
  const picture = pictures.get(drawing) ?? new Image();
  picture.src ||= `data:image/svg+xml,${encodeURIComponent(drawing)}`;
  pictures.set(drawing, picture);
  return picture.src;
}

export function isCard(text: string): boolean {
  return Object.hasOwn(catalogue.cards, text);
}

export function artOf(card: string): CardArt {
  const art = catalogue.cards[card];
  if (!art) throw new Error(`${card} is not a card`);
  return art;
}

/** The address of a card's face, or for null, of the back. */
export function cardPicture(card: string | null): string {
  if (card === null) return pictureOf(catalogue.back);
  return pictureOf(artOf(card)[settings.value.contrasting_cards ? "contrasting_face" : "face"]);
}

/** So that no card is blank for a moment when it is first turned up. */
export function preparePictures(): void {
  for (const card of Object.keys(catalogue.cards)) cardPicture(card);
}
