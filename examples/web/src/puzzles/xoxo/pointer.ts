/** Dragging and tapping on the table, whose unit of length is one cell. */

import { signal } from "@preact/signals";
import { same } from "../../lists";
import { HEIGHT, symbolAt, WIDTH } from "./board";
import { game } from "./game";
import { adjust, held, pickUp, putBack, putDown, takeOff } from "./hand";
import {
  LETTERS,
  type Letter,
  movedTo,
  type Place,
  type Pose,
  pivot,
  pivotedAt,
  poseOf,
} from "./pieces";

/** A pointer that travels less than this has tapped. */
const TAP_DISTANCE = 0.2;
/** From the middle of an outer cell to the edge of the plate. */
const RIM = 0.75;

type TableEvent = PointerEvent & { currentTarget: SVGSVGElement };

/** Where the pivot of a piece that is being dragged is, in fractions of cells. */
export const dragged = signal<Place | null>(null);

/** Whether letting go now would leave the piece in the tray. */
export const isOutside = signal(false);

let grip: { start: Place; offset: Place; wasHeld: boolean } | null = null;

/** The piece as the last press lifted it, and the cell that was pressed. */
let lifted: { pose: Pose | null; cell: Place } | null = null;

export function onPointerDown(event: TableEvent): void {
  if (event.button !== 0 || !event.isPrimary) return;
  const start = placeOf(event);
  const letter = pieceUnder(event);
  const wasHeld = letter === held.value?.letter;
  if (letter && pickUp(letter)) {
    grip = { start, offset: { row: 0, column: 0 }, wasHeld };
    if (!wasHeld && isOverBoard(start)) lifted = { pose: held.value, cell: nearestCell(start) };
    event.currentTarget.setPointerCapture(event.pointerId);
  } else if (!letter) {
    tap(start);
  }
  // The piece that was pressed may be about to go, and the keyboard's focus would go with it.
  event.preventDefault();
  event.currentTarget.focus({ preventScroll: true });
}

export function onPointerMove(event: TableEvent): void {
  if (!grip || !held.value || !event.isPrimary) return;
  const { start } = grip;
  const { row, column } = placeOf(event);
  if (!dragged.value) {
    if (Math.hypot(row - start.row, column - start.column) < TAP_DISTANCE) return;
    if (isOverBoard(start)) {
      // The piece turns about its pivot, so that has to be the cell under the pointer.
      adjust((pose) => pivotedAt(pose, start));
      const cell = pivot(held.value);
      grip.offset = { row: cell.row - start.row, column: cell.column - start.column };
    }
  }
  dragged.value = { row: row + grip.offset.row, column: column + grip.offset.column };
  isOutside.value = !isOverBoard({ row, column });
  reshape((pose) => pose);
}

export function onPointerUp(event: TableEvent): void {
  if (!grip || !event.isPrimary) return;
  const place = placeOf(event);
  if (!dragged.value) {
    if (grip.wasHeld) tap(place);
  } else if (isOverBoard(place)) {
    putDown();
    adjust(({ letter, cells }) => poseOf(letter, cells));
  } else {
    takeOff();
  }
  letGo();
}

export function onPointerCancel(): void {
  if (dragged.value) putBack();
  letGo();
}

/** Changes the piece in hand, and keeps it under a pointer that is dragging it. */
export function reshape(change: (pose: Pose) => Pose): void {
  const place = dragged.value;
  adjust((pose) => (place ? movedTo(change(pose), nearestCell(place)) : change(pose)));
}

export function pieceUnder({ target }: Event): Letter | undefined {
  const name = (target as Element).closest("[data-piece]")?.getAttribute("data-piece");
  return LETTERS.find((letter) => letter === name);
}

function tap(place: Place): void {
  const cell = nearestCell(place);
  if (held.value === lifted?.pose && same(cell, lifted.cell)) {
    // The second half of a double click.
    putBack();
  } else if (symbolAt(game.position.value, cell)) {
    adjust((pose) => movedTo(pose, cell));
    putDown();
  }
}

function letGo(): void {
  grip = null;
  isOutside.value = false;
  dragged.value = null;
}

function placeOf({ clientX, clientY, currentTarget: table }: TableEvent): Place {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(table.getScreenCTM()?.inverse());
  return { row: y, column: x };
}

function nearestCell({ row, column }: Place): Place {
  return { row: Math.round(row), column: Math.round(column) };
}

function isOverBoard({ row, column }: Place): boolean {
  const within = (place: number, size: number) => -RIM <= place && place <= size - 1 + RIM;
  return within(row, HEIGHT) && within(column, WIDTH);
}
