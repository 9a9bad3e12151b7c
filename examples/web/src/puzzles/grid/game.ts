import { Game } from "../../solving/game";
import type { Hint } from "../../solving/tasks";
import {
  blanks,
  type Entry,
  entryAt,
  type Grid,
  isHeader,
  keeps,
  type Place,
  placeName,
  violations,
  withEntry,
} from "./grid";
import { logic } from "./logic";
import { read, write } from "./text";

export const game = new Game<Grid>(
  { name: "grid", logic, read, write, keeps, violations, unfinished },
  read("[[0,14,10,35],[14,_,_,_],[15,_,_,_],[28,_,1,_]]"),
);

function unfinished(grid: Grid): string | null {
  const place = blanks(grid).find(isHeader);
  return place ? `Fill in ${placeName(place)} first.` : null;
}

/** A header is part of the challenge, and so is a given digit that is typed over. */
export function enter(place: Place, entry: Entry): void {
  const challenge = game.challenge.value;
  if (isHeader(place) || entryAt(challenge, place) !== null) {
    game.begin(withEntry(challenge, place, entry), withEntry(game.position.value, place, entry));
  } else {
    game.move(withEntry(game.shown.value, place, entry));
  }
}

export const oneMoreCell: Hint<Grid> = (grid, solution) => {
  const [place] = blanks(grid);
  if (!place) return null;
  const digit = entryAt(solution, place);
  return { position: withEntry(grid, place, digit), text: `${digit} goes in ${placeName(place)}.` };
};
