import { counted } from "../../words";
import type { Part, Puzzle } from "../puzzle";
import {
  blanks,
  cellsOf,
  entryAt,
  faults,
  type Grid,
  gridOf,
  impossibleHeader,
  isHeader,
  keeps,
  placeName,
  sizeOf,
  violations,
  withEntry,
} from "./grid";
import { logic } from "./logic";
import { read, write } from "./text";

export const puzzle: Puzzle<Grid> = {
  name: "grid",
  first: read("[[0,14,10,35],[14,_,_,_],[15,_,_,_],[28,_,1,_]]"),
  logic,
  read,
  write,
  keeps,
  violations,

  bare: (grid) => gridOf(sizeOf(grid), (place) => (isHeader(place) ? entryAt(grid, place) : null)),

  parts: (grid) =>
    cellsOf(grid).flatMap((place): Part<Grid> | [] => {
      const digit = entryAt(grid, place);
      if (digit === null) return [];
      return {
        key: String(place),
        name: `the ${digit} in ${placeName(place)}`,
        hint: `${digit} goes in ${placeName(place)}.`,
        addTo: (other) => withEntry(other, place, digit),
      };
    }),

  flaw(grid) {
    const place = impossibleHeader(grid);
    if (!place) return faults(grid)[0]?.text ?? null;
    const line = `line of ${counted(sizeOf(grid), "digit")}`;
    return `no ${line} makes ${entryAt(grid, place)}, ${placeName(place)}`;
  },

  unfinished(grid) {
    const place = blanks(grid).find(isHeader);
    return place ? `Fill in ${placeName(place)} first.` : null;
  },
};
