/** Pieces and the board as SVG. The middle of a cell is at x = column, y = row. */

import { CELLS, HEIGHT, WIDTH } from "./board";
import { bounds, type Cell, type Place, type Pose } from "./pieces";

export function Plate() {
  return (
    <g class="plate">
      <rect x={-0.75} y={-0.75} width={WIDTH + 0.5} height={HEIGHT + 0.5} rx={0.45} />
      <path class="marks" d={CELLS.map(markPath).join("")} />
    </g>
  );
}

export function Shape({ pose }: { pose: Pose }) {
  return (
    <g class={`shape piece-${pose.letter}`}>
      <path class="edge" d={bodyPath(pose.cells)} />
      <path class="body" d={bodyPath(pose.cells)} />
      <path class="marks" d={pose.cells.map(markPath).join("")} />
    </g>
  );
}

/** Every rectangle that the cells fill, a little shrunk; the stroke rounds off the corners. */
function bodyPath(cells: readonly Place[]): string {
  const half = 0.28;
  return cells
    .flatMap((from) => cells.map((to) => bounds([from, to])))
    .filter(({ top, bottom, left, right }) => {
      const inside = cells.filter(
        ({ row, column }) => top <= row && row <= bottom && left <= column && column <= right,
      );
      return inside.length === (bottom - top + 1) * (right - left + 1);
    })
    .map(
      ({ top, bottom, left, right }) =>
        `M${left - half} ${top - half}H${right + half}V${bottom + half}H${left - half}z`,
    )
    .join("");
}

function markPath({ row, column, mark }: Cell): string {
  return mark === "X"
    ? `M${column} ${row}m-.17-.17l.34.34m0-.34l-.34.34`
    : `M${column} ${row}m-.2 0a.2.2 0 0 0 .4 0a.2.2 0 0 0-.4 0`;
}
