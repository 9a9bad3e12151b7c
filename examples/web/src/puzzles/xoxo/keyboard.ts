/** The table's keys, which work almost wherever on the page the focus is. */

import { held, pickUp, putBack, putDown, takeOff } from "./hand";
import { flipped, LETTERS, shifted, turned } from "./pieces";
import { pieceUnder, reshape } from "./pointer";

export const TABLE_ID = "xoxo-table";

const WITH_A_PIECE: Readonly<Record<string, () => void>> = {
  ARROWUP: () => reshape((pose) => shifted(pose, -1, 0)),
  ARROWDOWN: () => reshape((pose) => shifted(pose, 1, 0)),
  ARROWLEFT: () => reshape((pose) => shifted(pose, 0, -1)),
  ARROWRIGHT: () => reshape((pose) => shifted(pose, 0, 1)),
  R: () => reshape(turned),
  F: () => reshape(flipped),
  ENTER: putDown,
  " ": putDown,
  ESCAPE: putBack,
  DELETE: takeOff,
  BACKSPACE: takeOff,
};

export function onKeyDown(event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // A list has its own use for letters and arrows.
  if ((event.target as Element).closest("select")) return;
  const key = event.key.toUpperCase();
  const presses = key === "ENTER" || key === " ";
  if (presses && (event.target as Element).closest("button, a, summary")) return;
  const letter = presses ? pieceUnder(event) : LETTERS.find((candidate) => candidate === key);
  const action = letter ? () => pickUp(letter) : held.value && WITH_A_PIECE[key];
  if (!action) return;
  event.preventDefault();
  focusTable();
  action();
}

export function focusTable(options?: FocusOptions): void {
  document.getElementById(TABLE_ID)?.focus(options);
}
