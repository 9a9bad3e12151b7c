/** The piece that the player holds over the board. Pointer and keyboard both act through this. */

import { batch, computed, signal } from "@preact/signals";
import {
  type Board,
  holds,
  obstacle,
  posesOn,
  withinBoard,
  withoutPiece,
  withPiece,
} from "./board";
import { game } from "./game";
import { type Letter, movedTo, type Pose, restingPose } from "./pieces";

const hand = signal<{ pose: Pose; over: Board } | null>(null);

/** The piece in hand. It goes back to the tray when anything else changes the board. */
export const held = computed(() =>
  hand.value?.over === game.shown.value ? hand.value.pose : null,
);

export function isFixed(letter: Letter): boolean {
  return holds(game.challenge.value, letter);
}

export function pickUp(letter: Letter): void {
  if (isFixed(letter) || held.value?.letter === letter) return;
  const lying = posesOn(game.shown.value).find((pose) => pose.letter === letter);
  batch(() => {
    if (lying) game.move(withoutPiece(game.shown.value, letter));
    hold(lying ?? movedTo(restingPose(letter), { row: 2, column: 4 }));
  });
}

export function adjust(change: (pose: Pose) => Pose): void {
  if (held.value) hold(change(held.value));
}

/** Puts the piece down if the rules allow; otherwise it stays in hand. */
export function putDown(): void {
  const pose = held.value;
  if (pose && !obstacle(game.shown.value, pose)) game.move(withPiece(game.shown.value, pose));
}

export function putBack(): void {
  hand.value = null;
}

function hold(pose: Pose): void {
  hand.value = { pose: withinBoard(pose), over: game.shown.value };
}
