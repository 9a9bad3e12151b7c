import { at } from "../../lists";
import { Button } from "../../ui/Button";
import { counted } from "../../words";
import { game, step, stepTo } from "./game";
import { FACES, type Toy, verticesOf } from "./toy";

const LAST = FACES.length;

/** A solution tile by tile, for building the real toy. */
export function Steps() {
  const solution = game.answer.value?.solution;
  if (!solution) return null;
  const now = step.value;
  return (
    <div class="steps">
      <div class="row">
        <Button unavailable={now === 0} label="Previous tile" onClick={() => stepTo(now - 1)}>
          ‹
        </Button>
        <input
          type="range"
          class="grow"
          aria-label="Tiles in place"
          max={LAST}
          value={now}
          onInput={(event) => stepTo(event.currentTarget.valueAsNumber)}
        />
        <Button unavailable={now === LAST} label="Next tile" onClick={() => stepTo(now + 1)}>
          ›
        </Button>
      </div>
      <p role="status" aria-label="Step" class="small">
        {now === 0 ? "Start with the pegs alone." : instruction(solution, now - 1)}
      </p>
    </div>
  );
}

function instruction({ pegs, tiles }: Toy, face: number): string {
  const corners = verticesOf(face).map(
    (vertex, corner) =>
      `${counted(Number(tiles[face]?.[corner]), "dot")} at peg ${at(pegs, vertex)}`,
  );
  return `Tile ${face + 1} of ${LAST}, on face ${FACES[face]}: ${corners.join(", ")}.`;
}
