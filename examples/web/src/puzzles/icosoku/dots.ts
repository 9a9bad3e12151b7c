/** Where the dots lie on a tile whose corners are at distance 1, the first at the top, y upwards. */

import type { Tile } from "./toy";

export type Point = readonly [x: number, y: number];

export const DOT_RADIUS = 0.068;

const PATTERNS: Readonly<Record<string, readonly Point[]>> = {
  1: [[0, 0.42]],
  2: [
    [-0.088, 0.39],
    [0.088, 0.39],
  ],
  3: [
    [-0.088, 0.35],
    [0.088, 0.35],
    [0, 0.5],
  ],
};

/** A point given for the first corner, carried clockwise to another. */
export function atCorner(corner: number, [x, y]: Point): Point {
  const angle = (corner * 2 * Math.PI) / 3;
  return [x * Math.cos(angle) + y * Math.sin(angle), y * Math.cos(angle) - x * Math.sin(angle)];
}

export function triangle(radius: number): Point[] {
  return [0, 1, 2].map((corner) => atCorner(corner, [0, radius]));
}

export function dotsOf(tile: Tile): Point[] {
  return [...tile].flatMap((dots, corner) =>
    (PATTERNS[dots] ?? []).map((point) => atCorner(corner, point)),
  );
}
