import { at } from "../../lists";
import { counted } from "../../words";
import type { Puzzle } from "../puzzle";
import {
  type Board,
  EMPTY_BOARD,
  gaps,
  keeps,
  placeName,
  posesOn,
  violations,
  withPiece,
} from "./board";
import { BOOKLET } from "./booklet";
import { logic } from "./logic";
import { pieceName, pivot } from "./pieces";
import { read, write } from "./text";

export const puzzle: Puzzle<Board> = {
  name: "xoxo",
  first: at(BOOKLET, 2).board,
  logic,
  read,
  write,
  keeps,
  violations,
  bare: () => EMPTY_BOARD,

  parts: (board) =>
    posesOn(board).map((pose) => ({
      key: pose.letter,
      name: `the ${pieceName(pose.letter)} piece`,
      hint: `The ${pieceName(pose.letter)} piece goes over ${placeName(pivot(pose))}.`,
      addTo: (other) => withPiece(other, pose),
    })),

  flaw(board) {
    const [gap] = gaps(board)
      .filter(({ length }) => length % 5)
      .sort((a, b) => a.length - b.length);
    if (!gap) return null;
    return `pieces of five cannot fill the gap of ${counted(gap.length, "cell")} at ${placeName(at(gap, 0))}`;
  },
};
