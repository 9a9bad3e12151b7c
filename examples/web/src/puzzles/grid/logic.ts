import type { Logic } from "../puzzle";
import { prologRows } from "../text";
import { cellsOf, entryAt, type Grid, gridOf, isHeader, placeName, placesOf, sizeOf } from "./grid";

export const logic: Logic<Grid> = {
  program: "header_grid",
  aspOptions: ["--eq=0", "--trans-ext=no", "--no-init-moms"],
  duties: {
    prolog:
      "Define `puzzle_solution(Rows)`, and bind its blanks. Rows is the header row, then each row after its header, as in `[[0,5,5],[6,_,_],[5,_,_]]`.",
    asp: "From `size(N)`, `header(row,I,H)`, `header(column,J,H)` and `given(I,J,D)`, show `digit(I,J,D)` for each cell, counted from 1.",
  },
  atom: { name: "digit", arity: 3, slotArity: 2 },
  value: { pattern: /^[1-9]$/, noun: "digit from 1 to 9" },

  prologGoal: (grid) => `Answer =\n${prologRows(grid)},\npuzzle_solution(Answer)`,

  aspFacts(grid) {
    const clues = placesOf(grid).flatMap(([row, column]) => {
      const entry = entryAt(grid, [row, column]);
      if (!entry) return [];
      if (row === 0) return `header(column,${column},${entry}).`;
      return column === 0 ? `header(row,${row},${entry}).` : `given(${row},${column},${entry}).`;
    });
    return [`size(${sizeOf(grid)}).`, ...clues];
  },

  slots: (grid) =>
    cellsOf(grid).map(([row, column]) => ({
      key: `${row},${column}`,
      name: placeName([row, column]),
      valueIn: (rows) => rows[row]?.[column],
    })),

  filled: (grid, valueAt) =>
    gridOf(sizeOf(grid), (place) =>
      isHeader(place) ? entryAt(grid, place) : Number(valueAt(place.join())) || null,
    ),
};
