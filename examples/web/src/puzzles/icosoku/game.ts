/** The game, and what the player has in hand: a face, a peg to swap, a step of the solution. */

import { batch, computed, signal } from "@preact/signals";
import { at, range, shuffled } from "../../lists";
import { type Answer, Game } from "../../solving/game";
import { logic } from "./logic";
import { read, write } from "./text";
import { bareToy, FACES, keeps, type Tile, type Toy, turned, VERTICES, violations } from "./toy";

const PEGS_IN_ORDER = range(VERTICES.length).map((index) => index + 1);

export const game = new Game<Toy>(
  { name: "icosoku", logic, read, write, keeps, violations },
  bareToy(PEGS_IN_ORDER),
);

export const chosenFace = signal<number | null>(null);
export const chosenPeg = signal<number | null>(null);

/** The face to turn towards the player; a new object each time that is asked for. */
export const lookAt = signal<{ face: number } | null>(null);

const stepping = signal<{ through: Answer<Toy> | null; tiles: number } | null>(null);

/** How many of the solution's tiles are in view. A new solution starts with all of them. */
export const step = computed(() =>
  game.answer.value && stepping.value?.through === game.answer.value
    ? stepping.value.tiles
    : FACES.length,
);

export const visible = computed((): Toy => {
  const { pegs, tiles } = game.shown.value;
  return { pegs, tiles: tiles.map((tile, face) => (face < step.value ? tile : null)) };
});

export function stepTo(tiles: number): void {
  batch(() => {
    stepping.value = { through: game.answer.value, tiles };
    turnTo(tiles ? tiles - 1 : null);
  });
}

export function turnTo(face: number | null): void {
  chosenFace.value = face;
  if (face !== null) lookAt.value = { face };
}

/** The first press chooses a face, and each further one turns its tile. */
export function pressFace(face: number): void {
  if (chosenFace.value === face) turnTile();
  else chosenFace.value = face;
}

/** The first press chooses a peg, and the second swaps it with another. */
export function pressPeg(vertex: number): void {
  const other = chosenPeg.value;
  chosenPeg.value = other === null ? vertex : null;
  if (other === null || other === vertex) return;
  const { pegs, tiles } = game.position.value;
  const swapped = pegs.with(vertex, at(pegs, other)).with(other, at(pegs, vertex));
  game.begin(bareToy(swapped), { pegs: swapped, tiles });
}

export function putTile(tile: Tile | null): void {
  const { pegs, tiles } = visible.value;
  if (chosenFace.value === null) return;
  game.begin(bareToy(pegs), { pegs, tiles: tiles.with(chosenFace.value, tile) });
}

export const chosenTile = computed(() =>
  chosenFace.value === null ? null : (visible.value.tiles[chosenFace.value] ?? null),
);

export function turnTile(): void {
  if (chosenTile.value) putTile(turned(chosenTile.value));
}

export function clear(pegs = game.position.value.pegs): void {
  batch(() => {
    game.begin(bareToy(pegs));
    chosenFace.value = null;
    chosenPeg.value = null;
  });
}

export function shufflePegs(): void {
  clear(shuffled(PEGS_IN_ORDER));
}
