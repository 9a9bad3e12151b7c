import { signal } from "@preact/signals";

/** Pixels drawn for each of the screen's, and the segments in a curve. */
export const QUALITIES = {
  low: { resolution: 0.6, segments: 3 },
  medium: { resolution: 1, segments: 6 },
  high: { resolution: 1.6, segments: 14 },
} as const;

export type Quality = keyof typeof QUALITIES;

export const settings = {
  spin: signal(false),
  letters: signal(true),
  wireframe: signal(false),
  quality: signal<Quality>("medium"),
};

export const colours = {
  Tiles: signal("#fff4d9"),
  Dots: signal("#20263a"),
  Body: signal("#4f5fd9"),
  Pegs: signal("#ffc83d"),
};

/** The colours of one tile. */
export interface Inks {
  readonly tile: string;
  readonly dots: string;
  /** In a wireframe, if its dots are to stand out. */
  readonly wireDots?: string;
}
