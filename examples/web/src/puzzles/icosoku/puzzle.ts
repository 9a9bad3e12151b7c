import { at } from "../../lists";
import { counted } from "../../words";
import type { Part, Puzzle } from "../puzzle";
import { flaw } from "./flaw";
import { logic } from "./logic";
import { read, write } from "./text";
import {
  bareToy,
  FACES,
  keeps,
  type Toy,
  USUAL_PEGS,
  verticesOf,
  violations,
  withTile,
} from "./toy";

export const puzzle: Puzzle<Toy> = {
  name: "icosoku",
  first: bareToy(USUAL_PEGS),
  steps: FACES.length,
  logic,
  read,
  write,
  keeps,
  violations,
  flaw,
  bare: ({ pegs }) => bareToy(pegs),

  parts: (toy) =>
    toy.tiles.flatMap((tile, face): Part<Toy> | [] => {
      if (!tile) return [];
      return {
        key: at(FACES, face),
        name: `the tile on face ${FACES[face]}`,
        hint: `A tile goes ${whereabouts(toy, face)}.`,
        addTo: (other) => withTile(other, face, tile),
      };
    }),
};

/** How the tile on a face lies, by the pegs' numbers, as a real toy has no letters. */
export function whereabouts({ pegs, tiles }: Toy, face: number): string {
  const corners = verticesOf(face).map(
    (vertex, corner) =>
      `${counted(Number(tiles[face]?.[corner]), "dot")} at peg ${at(pegs, vertex)}`,
  );
  return `on face ${FACES[face]}: ${corners.join(", ")}`;
}
