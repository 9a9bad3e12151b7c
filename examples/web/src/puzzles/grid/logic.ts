import type { Logic } from "../puzzle";
import { prologRows } from "../text";
import { entryAt, type Grid, gridOf, isHeader, placesOf, sizeOf } from "./grid";

export const logic: Logic<Grid> = {
  program: "header_grid",
  aspOptions: ["--eq=0", "--trans-ext=no", "--no-init-moms"],

  prologGoal: (grid) => `Answer =\n${prologRows(grid)},\npuzzle_solution(Answer)`,

  fromProlog: (_, answer) => answer as Grid,

  aspFacts(grid) {
    const clues = placesOf(grid).flatMap(([row, column]) => {
      const entry = entryAt(grid, [row, column]);
      if (!entry) return [];
      if (row === 0) return `header(column,${column},${entry}).`;
      return column === 0 ? `header(row,${row},${entry}).` : `given(${row},${column},${entry}).`;
    });
    return [`size(${sizeOf(grid)}).`, ...clues];
  },

  fromAsp(grid, atoms) {
    const digits = new Map(
      atoms.map(([, row, column, digit]) => [`${row},${column}`, Number(digit)]),
    );
    return gridOf(sizeOf(grid), (place) =>
      isHeader(place) ? entryAt(grid, place) : (digits.get(place.join()) ?? null),
    );
  },
};
