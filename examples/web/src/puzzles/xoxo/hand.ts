/**
 * The piece that the player holds over the board. Pointer and keyboard both act through this.
 * Lifting a piece is no move: the position changes only when it is put down or taken off.
 */

import { batch, computed } from "@preact/signals";
import { holds, obstacle, posesOn, withinBoard, withoutPiece, withPiece } from "./board";
import { game } from "./game";
import { type Letter, movedTo, type Pose, pieceName, restingPose } from "./pieces";

export const held = computed(() => game.hand.value?.pose ?? null);

/** Any other piece in hand goes back. Says why, if this one may not be moved. */
export function pickUp(letter: Letter): boolean {
  if (held.value?.letter === letter) return true;
  const board = game.position.value;
  if (!game.allows(withoutPiece(board, letter))) return false;
  const lying = posesOn(board).find((pose) => pose.letter === letter);
  const fate = lying ? "went back to its place, and counts there" : "went back, and is left out";
  batch(() => {
    // What the engines said would be read as being about the piece in hand.
    game.interrupt();
    game.runs.value = [];
    game.hand.value = {
      pose: lying ?? movedTo(restingPose(letter), { row: 2, column: 4 }),
      leftOut: `The ${pieceName(letter)} piece in your hand ${fate}.`,
      finish,
    };
  });
  return true;
}

export function adjust(change: (pose: Pose) => Pose): void {
  const hand = game.hand.value;
  if (hand) game.hand.value = { ...hand, pose: withinBoard(change(hand.pose)) };
}

/** Puts the piece down if the rules allow; otherwise it stays in hand. */
export function putDown(): void {
  const pose = held.value;
  if (!pose || obstacle(game.position.value, pose)) return;
  game.edit((board) => withPiece(board, pose));
}

function finish(): string | null {
  putDown();
  const pose = held.value;
  if (!pose) return null;
  const cause = obstacle(game.position.value, pose);
  return `The ${pieceName(pose.letter)} piece is still in your hand: ${cause}. Place it, or put it back.`;
}

/** To where it came from. */
export function putBack(): void {
  game.hand.value = null;
}

/** To the tray. */
export function takeOff(): void {
  const letter = held.value?.letter;
  if (letter && holds(game.position.value, letter))
    game.edit((board) => withoutPiece(board, letter));
  putBack();
}
