/** The piece that the player holds over the board. Pointer and keyboard both act through this. */

import { signal } from "@preact/signals";
import { holds, obstacle, posesOn, withinBoard, withoutPiece, withPiece } from "./board";
import { game } from "./game";
import { type Letter, movedTo, type Pose, restingPose } from "./pieces";

export const held = signal<Pose | null>(null);

// Whatever changes the board empties the hand.
game.shown.subscribe(putBack);

export function isFixed(letter: Letter): boolean {
  return holds(game.challenge.value, letter);
}

export function pickUp(letter: Letter): void {
  if (isFixed(letter) || held.value?.letter === letter) return;
  const lying = posesOn(game.shown.value).find((pose) => pose.letter === letter);
  if (lying) game.move(withoutPiece(game.shown.value, letter));
  held.value = lying ?? movedTo(restingPose(letter), { row: 2, column: 4 });
}

export function adjust(change: (pose: Pose) => Pose): void {
  if (held.value) held.value = withinBoard(change(held.value));
}

/** Puts the piece down if the rules allow; otherwise it stays in hand. */
export function putDown(): void {
  const pose = held.value;
  if (pose && !obstacle(game.shown.value, pose)) game.move(withPiece(game.shown.value, pose));
}

export function putBack(): void {
  held.value = null;
}
