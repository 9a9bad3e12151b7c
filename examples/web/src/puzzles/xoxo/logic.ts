import type { Logic } from "../puzzle";
import { prologRows } from "../text";
import { type Board, boardOf, CELLS, EMPTY, placeName, symbolAt } from "./board";
import { LETTERS } from "./pieces";

export const logic: Logic<Board> = {
  program: "xoxo",
  aspOptions: ["--heuristic=Domain", "--strengthen=no", "--sat-prepro=2", "--no-init-moms"],
  duties: {
    prolog:
      "Define `xoxo_solution(Rows)`. Rows is five lists of ten cells; bind each blank to a piece, one of `i l y n v z t p w u`.",
    asp: "From `given(Row,Column,Piece)`, show `cell(Row,Column,Piece)` for each cell, counted from 0. The pieces are `i l y n v z t p w u`.",
  },
  atom: { name: "cell", arity: 3, slotArity: 2 },
  value: { pattern: new RegExp(`^[${LETTERS.join("").toLowerCase()}]$`), noun: "piece" },

  prologGoal(board) {
    const rows = board.map((row) => [...row.toLowerCase()].map((c) => (c === EMPTY ? null : c)));
    return `Answer =\n${prologRows(rows)},\nxoxo_solution(Answer)`;
  },

  aspFacts(board) {
    return CELLS.filter((cell) => symbolAt(board, cell) !== EMPTY).map(
      (cell) => `given(${cell.row},${cell.column},${symbolAt(board, cell)?.toLowerCase()}).`,
    );
  },

  slots: () =>
    CELLS.map(({ row, column }) => ({
      key: `${row},${column}`,
      name: placeName({ row, column }),
      valueIn: (rows) => rows[row]?.[column],
    })),

  filled: (_, valueAt) =>
    boardOf(({ row, column }) => valueAt(`${row},${column}`)?.toUpperCase() ?? EMPTY),
};
