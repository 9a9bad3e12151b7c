/** The game, and what the player has in hand: a face for a tile, or a peg to swap. */

import { computed, signal } from "@preact/signals";
import { at, range } from "../../lists";
import { Game, type Hand } from "../../state/game";
import { puzzle } from "./puzzle";
import { colours, type Inks } from "./settings";
import { FACES, spare, type Tile, type Toy, turned, withTile } from "./toy";

interface Choice extends Hand {
  readonly peg?: number;
  readonly face?: number;
  /** Whether the face has just got its tile, so that the next one is meant for another. */
  readonly filled?: boolean;
}

const RED = "#d12f3f";

export const game = new Game<Toy, Choice>(puzzle);

/** The face of the latest tile while a solution is being built. */
export const builtFace = computed(() => {
  const step = game.shown.value?.step;
  return step ? step - 1 : null;
});

export const chosenPeg = computed(() => game.hand.value?.peg ?? null);
export const chosenFace = computed(() => game.hand.value?.face ?? builtFace.value);
export const chosenTile = computed(() => game.visible.value.tiles[chosenFace.value ?? -1] ?? null);

/** The face to turn towards the player; a new object each time that is asked for. */
export const lookAt = signal<{ face: number } | null>(null);

// A tile that a hint or an undo changes may be at the back. One that the player chose is in view.
let seen = game.position.value;
game.position.subscribe((toy) => {
  const [face, another] = range(FACES.length).filter((it) => toy.tiles[it] !== seen.tiles[it]);
  if (face !== undefined && another === undefined) lookAt.value = { face };
  seen = toy;
});

game.blamed.subscribe(([name]) => {
  if (name && chosenFace.peek() === null) lookAt.value = { face: FACES.indexOf(name) };
});

/** How a face's tile is painted. */
export function inksOf(face: number): Inks {
  const [tile, dots] = [colours.Tiles.value, colours.Dots.value];
  if (game.blamed.value.includes(at(FACES, face)))
    return { tile: RED, dots: "white", wireDots: RED };
  if (!game.challenge.value.tiles[face]) return { tile, dots };
  return { tile: dots, dots: tile, wireDots: colours.Pegs.value };
}

export function turnTo(face: number | null): void {
  game.hand.value = face === null ? null : { face };
  if (face !== null) lookAt.value = { face };
}

/** The first press chooses a face, and each further one turns its tile. */
export function pressFace(face: number): void {
  if (chosenFace.value === face) turnTile();
  else game.hand.value = { face };
}

/** The first press chooses a peg, and the second swaps it with another. */
export function pressPeg(vertex: number): void {
  const other = chosenPeg.value;
  game.hand.value = other === null ? { peg: vertex } : null;
  if (other === null || other === vertex) return;
  game.amend(({ pegs, tiles }) => ({
    pegs: pegs.with(vertex, at(pegs, other)).with(other, at(pegs, vertex)),
    tiles,
  }));
}

/** Onto the face that the player chose, or else the first that is empty. */
export function pressTile(kind: Tile): void {
  const toy = game.position.value;
  const { face: chosen, filled } = game.hand.value ?? {};
  const face = chosen === undefined || filled ? toy.tiles.indexOf(null) : chosen;
  if (game.allows(toy) && spare(toy, kind) > 0) put(face, kind, true);
}

export function turnTile(): void {
  if (chosenFace.value === null || !chosenTile.value) return;
  put(chosenFace.value, turned(chosenTile.value), game.hand.value?.filled);
}

export function takeOff(): void {
  if (chosenFace.value !== null) put(chosenFace.value, null);
}

function put(face: number, tile: Tile | null, filled = false): void {
  const change = (toy: Toy) => withTile(toy, face, tile);
  if (!game.allows(change(game.position.value))) return;
  if (face === chosenFace.value) seen = change(seen);
  game.edit(change);
  game.hand.value = { face, filled };
}
