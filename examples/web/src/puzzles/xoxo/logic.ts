import type { Logic } from "../puzzle";
import { prologRows } from "../text";
import { type Board, boardOf, CELLS, EMPTY, symbolAt } from "./board";

export const logic: Logic<Board> = {
  program: "xoxo",
  aspOptions: ["--heuristic=Domain"],

  prologGoal(board) {
    const rows = board.map((row) => [...row.toLowerCase()].map((c) => (c === EMPTY ? null : c)));
    return `Answer =\n${prologRows(rows)},\nxoxo_solution(Answer)`;
  },

  fromProlog(_, answer) {
    return (answer as string[][]).map((row) => row.join("").toUpperCase());
  },

  aspFacts(board) {
    return CELLS.filter((cell) => symbolAt(board, cell) !== EMPTY).map(
      (cell) => `given(${cell.row},${cell.column},${symbolAt(board, cell)?.toLowerCase()}).`,
    );
  },

  fromAsp(_, atoms) {
    const pieces = new Map(atoms.map(([, row, column, piece]) => [`${row},${column}`, piece]));
    return boardOf(({ row, column }) => pieces.get(`${row},${column}`)?.toUpperCase() ?? EMPTY);
  },
};
