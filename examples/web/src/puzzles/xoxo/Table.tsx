import { Button } from "../../ui/Button";
import { usePageEvent } from "../../ui/page";
import { HEIGHT, holds, obstacle, placeName, posesOn, WIDTH } from "./board";
import { Plate, Shape } from "./Drawing";
import { game } from "./game";
import { held, putBack, putDown, takeOff } from "./hand";
import { focusTable, onKeyDown, TABLE_ID } from "./keyboard";
import {
  bounds,
  flipped,
  LETTERS,
  movedTo,
  type Pose,
  pieceName,
  pivot,
  restingPose,
  turned,
} from "./pieces";
import * as pointer from "./pointer";

const SLOT = { width: 2.1, height: 1.5, perRow: 5, scale: 0.36 };
const TRAY_TOP = HEIGHT;

/** The board, the tray of loose pieces below it, and the piece in hand. */
export function Table() {
  usePageEvent("keydown", onKeyDown);
  const board = game.visible.value;
  const pose = held.value;
  return (
    <svg
      id={TABLE_ID}
      class="xoxo"
      viewBox={`-0.75 -0.75 ${WIDTH + 0.5} ${TRAY_TOP + 2 * SLOT.height + 0.75}`}
      role="application"
      aria-label="XOXO board and pieces"
      aria-describedby="xoxo-keys"
      tabindex={0}
      onPointerDown={pointer.onPointerDown}
      onPointerMove={pointer.onPointerMove}
      onPointerUp={pointer.onPointerUp}
      onPointerCancel={pointer.onPointerCancel}
    >
      <Plate />
      {posesOn(board)
        .filter(({ letter }) => letter !== pose?.letter)
        .map((lying) => (
          <Piece
            key={lying.letter}
            pose={lying}
            where={`over ${lying.cells.map(placeName).join("; ")}`}
          />
        ))}
      {LETTERS.map((letter, index) => (
        <Slot
          key={letter}
          index={index}
          pose={restingPose(letter)}
          vacant={holds(board, letter) || letter === pose?.letter}
        />
      ))}
      {pose && <Held pose={pose} />}
    </svg>
  );
}

/** What the piece in hand is doing, and what can be done with it. */
export function HandControls() {
  const pose = held.value;
  const board = game.position.value;
  const how = game.shown.value
    ? "Paler pieces are the solution’s."
    : "Drag a piece, or tap it and then a cell.";
  return (
    <>
      <p role="status" aria-label="Piece in hand" class="caption">
        {pose ? describe(pose) : `${how} Outlined pieces are given.`}
      </p>
      {/* After a click, Enter is to put the piece down and not to press the button again. */}
      <div
        class="actions"
        onClickCapture={({ detail }) => detail && focusTable({ preventScroll: true })}
      >
        <Button unavailable={!pose} onClick={() => pointer.reshape(turned)}>
          Turn
        </Button>
        <Button unavailable={!pose} onClick={() => pointer.reshape(flipped)}>
          Flip
        </Button>
        <Button unavailable={!pose || !!obstacle(board, pose)} onClick={putDown}>
          Put down
        </Button>
        <Button unavailable={!pose} onClick={putBack}>
          Put back
        </Button>
        <Button unavailable={!pose || !holds(board, pose.letter)} onClick={takeOff}>
          Take off
        </Button>
      </div>
      <p id="xoxo-keys" class="small keys">
        A piece’s letter picks it up. Arrows move it, <kbd>R</kbd> turns, <kbd>F</kbd> flips,{" "}
        <kbd>Enter</kbd> puts it down, <kbd>Esc</kbd> back, and <kbd>Delete</kbd> takes it off.
      </p>
    </>
  );
}

function Piece({ pose, where }: { pose: Pose; where: string }) {
  const given = holds(game.challenge.value, pose.letter);
  const found = holds(game.visible.value, pose.letter) && !holds(game.position.value, pose.letter);
  const blamed = game.blamed.value.includes(pose.letter);
  const fixed = !!game.shown.value || (given && !game.state.value.settingUp);
  return (
    // biome-ignore lint/a11y/useSemanticElements: SVG has no button element.
    <g
      role="button"
      class={given ? "given" : found ? "found" : blamed ? "blamed" : undefined}
      tabindex={fixed ? -1 : 0}
      aria-disabled={fixed}
      aria-label={`${pieceName(pose.letter)} piece, ${where}${given ? ", given" : blamed ? ", take back" : ""}`}
      data-piece={pose.letter}
    >
      <Shape pose={pose} />
      {blamed && (
        <g class="badge" transform={`translate(${pivot(pose).column} ${pivot(pose).row})`}>
          <circle r={0.34} />
          <path d="M0-.19v.2m0 .17v.01" />
        </g>
      )}
    </g>
  );
}

function Slot({ index, pose, vacant }: { index: number; pose: Pose; vacant: boolean }) {
  const { width, height, perRow, scale } = SLOT;
  const x = -0.75 + (index % perRow) * width;
  const y = TRAY_TOP + Math.floor(index / perRow) * height;
  const { top, bottom, left, right } = bounds(pose.cells);
  const centred = `translate(${width / 2} ${height / 2}) scale(${scale}) translate(${-(left + right) / 2} ${-(top + bottom) / 2})`;
  return (
    <g
      class={vacant ? "slot vacant" : "slot"}
      transform={`translate(${x} ${y})`}
      data-piece={vacant ? undefined : pose.letter}
    >
      <rect x={0.04} y={0.04} width={width - 0.08} height={height - 0.08} rx={0.18} />
      <text x={0.15} y={0.34}>
        {pose.letter}
      </text>
      <g transform={centred}>
        {vacant ? <Shape pose={pose} /> : <Piece pose={pose} where="in the tray" />}
      </g>
    </g>
  );
}

function Held({ pose }: { pose: Pose }) {
  const place = pointer.dragged.value;
  const fits = !pointer.isOutside.value && !obstacle(game.position.value, pose);
  return (
    <g class={fits ? "held" : "held refused"} data-piece={pose.letter}>
      <Shape pose={place ? movedTo(pose, place) : pose} />
    </g>
  );
}

function describe(pose: Pose): string {
  if (pointer.isOutside.value) return "Let go here, and the piece goes to the tray.";
  const verdict = obstacle(game.position.value, pose) ?? "it fits";
  return `The ${pieceName(pose.letter)} piece is over ${placeName(pivot(pose))}: ${verdict}.`;
}
