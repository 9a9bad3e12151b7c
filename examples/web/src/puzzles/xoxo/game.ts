import { at } from "../../lists";
import { Game } from "../../solving/game";
import type { Hint } from "../../solving/tasks";
import { type Board, holds, keeps, placeName, posesOn, violations, withPiece } from "./board";
import { BOOKLET } from "./booklet";
import { logic } from "./logic";
import { pieceName, pivot } from "./pieces";
import { read, write } from "./text";

export const game = new Game<Board>(
  { name: "xoxo", logic, read, write, keeps, violations },
  at(BOOKLET, 2).board,
);

export const oneMorePiece: Hint<Board> = (board, solution) => {
  const pose = posesOn(solution).find(({ letter }) => !holds(board, letter));
  if (!pose) return null;
  const text = `The ${pieceName(pose.letter)} piece goes over ${placeName(pivot(pose))}.`;
  return { position: withPiece(board, pose), text };
};
