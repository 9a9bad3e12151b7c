import { Button } from "../../ui/Button";
import { HEIGHT, holds, obstacle, placeName, posesOn, WIDTH } from "./board";
import * as controls from "./controls";
import { Plate, Shape } from "./Drawing";
import { game } from "./game";
import { adjust, held, isFixed, putBack, putDown } from "./hand";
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

const SLOT = { width: 2.1, height: 1.5, perRow: 5, scale: 0.36 };
const TRAY_TOP = HEIGHT;

/** The board, the tray of loose pieces below it, and the piece in hand. */
export function Table() {
  const board = game.shown.value;
  const pose = held.value;
  return (
    <>
      <svg
        class="xoxo"
        viewBox={`-0.75 -0.75 ${WIDTH + 0.5} ${TRAY_TOP + 2 * SLOT.height + 0.75}`}
        role="application"
        aria-label="XOXO board and pieces"
        aria-describedby="xoxo-keys"
        tabindex={0}
        onPointerDown={controls.onPointerDown}
        onPointerMove={controls.onPointerMove}
        onPointerUp={controls.onPointerUp}
        onPointerCancel={controls.letGo}
        onKeyDown={controls.onKeyDown}
      >
        <Plate />
        {posesOn(board).map((lying) => (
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
      <p role="status" aria-label="Piece in hand" class="caption">
        {pose ? describe(pose) : "Drag a piece onto the board, or tap it and then tap a cell."}
      </p>
      <div class="actions">
        <Button unavailable={!pose} onClick={() => adjust(turned)}>
          Turn
        </Button>
        <Button unavailable={!pose} onClick={() => adjust(flipped)}>
          Flip
        </Button>
        <Button unavailable={!pose || !!obstacle(board, pose)} onClick={putDown}>
          Put down
        </Button>
        <Button unavailable={!pose} onClick={putBack}>
          Put back
        </Button>
      </div>
      <p id="xoxo-keys" class="small keys">
        A piece’s letter picks it up. Arrows move it, <kbd>R</kbd> turns, <kbd>F</kbd> flips,{" "}
        <kbd>Enter</kbd> puts it down and <kbd>Esc</kbd> back.
      </p>
    </>
  );
}

function Piece({ pose, where }: { pose: Pose; where: string }) {
  const fixed = isFixed(pose.letter);
  return (
    // biome-ignore lint/a11y/useSemanticElements: SVG has no button element.
    <g
      role="button"
      tabindex={fixed ? -1 : 0}
      aria-disabled={fixed}
      aria-label={`${pieceName(pose.letter)} piece, ${where}`}
      data-piece={pose.letter}
    >
      <Shape pose={pose} />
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
  const place = controls.dragged.value;
  return (
    <g class={obstacle(game.shown.value, pose) ? "held refused" : "held"} data-piece={pose.letter}>
      <Shape pose={place ? movedTo(pose, place) : pose} />
    </g>
  );
}

function describe(pose: Pose): string {
  const verdict = obstacle(game.shown.value, pose) ?? "it fits";
  return `The ${pieceName(pose.letter)} piece is over ${placeName(pivot(pose))}: ${verdict}.`;
}
