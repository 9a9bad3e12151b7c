import { Button } from "../../ui/Button";
import { DOT_RADIUS, dotsOf, triangle } from "./dots";
import { chosenFace, chosenTile, putTile, turnTile, turnTo, visible } from "./game";
import { colours } from "./settings";
import { FACES, KINDS, spare, type Tile } from "./toy";

/** Placing by hand: the chosen face, and the tiles that are left for it. */
export function Tiles() {
  const toy = visible.value;
  const face = chosenFace.value;

  function place(kind: Tile) {
    if (spare(toy, kind) === 0) return;
    if (face === null) turnTo(toy.tiles.indexOf(null));
    putTile(kind);
  }

  return (
    <>
      <fieldset class="tiles">
        <legend class="small">
          Tiles left. Press a face of the toy, then a tile to put on it.
        </legend>
        {KINDS.map((kind) => (
          <button
            key={kind}
            type="button"
            class="chip"
            aria-label={`Tile ${kind}, ${spare(toy, kind)} left`}
            aria-disabled={spare(toy, kind) === 0}
            onClick={() => place(kind)}
          >
            <TilePicture tile={kind} />
            <small>×{spare(toy, kind)}</small>
          </button>
        ))}
      </fieldset>
      <div class="row">
        <select
          class="grow"
          aria-label="Face"
          value={face ?? ""}
          onChange={({ currentTarget: { value } }) => turnTo(value ? Number(value) : null)}
        >
          <option value="">No face chosen</option>
          {FACES.map((name, index) => (
            <option key={name} value={index}>
              {name}: {toy.tiles[index] ?? "empty"}
            </option>
          ))}
        </select>
        <Button unavailable={!chosenTile.value} onClick={turnTile}>
          Turn tile
        </Button>
        <Button unavailable={!chosenTile.value} onClick={() => putTile(null)}>
          Take off
        </Button>
      </div>
    </>
  );
}

function TilePicture({ tile }: { tile: Tile }) {
  return (
    <svg class="tile" viewBox="-0.78 -0.88 1.56 1.38" aria-hidden="true">
      <g transform="scale(1 -1)" fill={colours.Dots.value}>
        <polygon points={triangle(0.85).join(" ")} fill={colours.Tiles.value} />
        {dotsOf(tile).map(([x, y]) => (
          <circle key={`${x} ${y}`} cx={x} cy={y} r={DOT_RADIUS * 1.2} />
        ))}
      </g>
    </svg>
  );
}
