/** Pointer and keyboard on the table, whose unit of length is one cell. */

import { signal } from "@preact/signals";
import { HEIGHT, symbolAt } from "./board";
import { game } from "./game";
import { adjust, held, isFixed, pickUp, putBack, putDown } from "./hand";
import {
  flipped,
  LETTERS,
  type Letter,
  movedTo,
  type Place,
  pivot,
  shifted,
  turned,
} from "./pieces";

/** A pointer that travels less than this has clicked. */
const CLICK_DISTANCE = 0.2;

/** Where the pivot of a piece that is being dragged is, in fractions of cells. */
export const dragged = signal<Place | null>(null);

let grip: { start: Place; offset: Place; wasHeld: boolean } | null = null;

export function onPointerDown(event: PointerEvent & { currentTarget: SVGSVGElement }): void {
  if (event.button !== 0 || !event.isPrimary) return;
  const start = placeOf(event, event.currentTarget);
  const letter = pieceUnder(event);
  const wasHeld = letter === held.value?.letter;
  if (letter && !isFixed(letter)) {
    pickUp(letter);
    const origin = held.value && isOverBoard(start) ? pivot(held.value) : start;
    const offset = { row: origin.row - start.row, column: origin.column - start.column };
    grip = { start, offset, wasHeld };
    event.currentTarget.setPointerCapture(event.pointerId);
  } else if (symbolAt(game.shown.value, nearestCell(start))) {
    adjust((pose) => movedTo(pose, nearestCell(start)));
    putDown();
  }
  // The piece that was pressed may be about to go, and the keyboard's focus would go with it.
  event.preventDefault();
  event.currentTarget.focus({ preventScroll: true });
}

export function onPointerMove(event: PointerEvent & { currentTarget: SVGSVGElement }): void {
  if (!grip || !event.isPrimary) return;
  const { row, column } = placeOf(event, event.currentTarget);
  const distance = Math.hypot(row - grip.start.row, column - grip.start.column);
  if (!dragged.value && distance < CLICK_DISTANCE) return;
  const place = { row: row + grip.offset.row, column: column + grip.offset.column };
  dragged.value = place;
  adjust((pose) => movedTo(pose, nearestCell(place)));
}

export function onPointerUp(event: PointerEvent & { currentTarget: SVGSVGElement }): void {
  if (!grip || !event.isPrimary) return;
  if (dragged.value || grip.wasHeld) {
    if (isOverBoard(placeOf(event, event.currentTarget))) putDown();
    else putBack();
  }
  letGo();
}

export function letGo(): void {
  grip = null;
  dragged.value = null;
}

const KEYS: Readonly<Record<string, () => void>> = {
  ARROWUP: () => adjust((pose) => shifted(pose, -1, 0)),
  ARROWDOWN: () => adjust((pose) => shifted(pose, 1, 0)),
  ARROWLEFT: () => adjust((pose) => shifted(pose, 0, -1)),
  ARROWRIGHT: () => adjust((pose) => shifted(pose, 0, 1)),
  R: () => adjust(turned),
  F: () => adjust(flipped),
  ENTER: putDown,
  " ": putDown,
  ESCAPE: putBack,
  DELETE: putBack,
  BACKSPACE: putBack,
};

export function onKeyDown(event: KeyboardEvent & { currentTarget: SVGSVGElement }): void {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toUpperCase();
  const pressed = key === "ENTER" || key === " " ? pieceUnder(event) : undefined;
  const letter = pressed ?? LETTERS.find((candidate) => candidate === key);
  const action = letter ? () => pickUp(letter) : held.value && KEYS[key];
  if (!action) return;
  event.preventDefault();
  event.currentTarget.focus({ preventScroll: true });
  action();
}

function pieceUnder({ target }: Event): Letter | undefined {
  const name = (target as Element).closest("[data-piece]")?.getAttribute("data-piece");
  return LETTERS.find((letter) => letter === name);
}

function placeOf({ clientX, clientY }: PointerEvent, table: SVGSVGElement): Place {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(table.getScreenCTM()?.inverse());
  return { row: y, column: x };
}

function nearestCell({ row, column }: Place): Place {
  return { row: Math.round(row), column: Math.round(column) };
}

function isOverBoard({ row }: Place): boolean {
  return row < HEIGHT;
}
