import { Button } from "../../ui/Button";
import { listed } from "../../words";
import { FlatTile } from "./FlatTile";
import {
  chosenFace,
  chosenPeg,
  chosenTile,
  game,
  pressTile,
  takeOff,
  turnTile,
  turnTo,
} from "./game";
import { whereabouts } from "./puzzle";
import { Steps } from "./Steps";
import { FACES, KINDS, spare, type Tile } from "./toy";

/** The tiles that are left, and the face that is chosen for one. */
export function Tiles() {
  const toy = game.visible.value;
  return (
    <>
      <p role="status" aria-label="Step" class="caption">
        {instruction()}
      </p>
      <fieldset class="tiles" aria-label="Tiles left">
        {KINDS.map((kind) => (
          <button
            key={kind}
            type="button"
            class="chip"
            aria-label={`Tile ${kind}, ${spare(toy, kind)} left`}
            aria-disabled={spare(toy, kind) === 0}
            onClick={() => pressTile(kind)}
          >
            <TilePicture tile={kind} />
            <small>×{spare(toy, kind)}</small>
          </button>
        ))}
      </fieldset>
      <div class="actions face">
        <select
          aria-label="Face"
          value={chosenFace.value ?? ""}
          onChange={({ currentTarget: { value } }) => turnTo(value ? Number(value) : null)}
        >
          <option value="">Face…</option>
          {FACES.map((name, face) => (
            <option key={name} value={face}>
              {name}: {toy.tiles[face] ?? "empty"}
              {game.challenge.value.tiles[face] && ", given"}
              {game.blamed.value.includes(name) && ", take back"}
            </option>
          ))}
        </select>
        {game.shown.value ? (
          <Steps />
        ) : (
          <>
            <Button unavailable={!chosenTile.value} onClick={turnTile}>
              Turn tile
            </Button>
            <Button unavailable={!chosenTile.value} onClick={takeOff}>
              Take off
            </Button>
          </>
        )}
      </div>
    </>
  );
}

function instruction(): string {
  const [toy, face, shown] = [game.visible.value, chosenFace.value, game.shown.value];
  if (chosenPeg.value !== null) return "Now press the peg to swap it with.";
  if (shown && face !== null) {
    const tile = `Tile ${face + 1} of ${FACES.length}`;
    if (toy.tiles[face]) return `${tile}, ${whereabouts(toy, face)}.`;
    return `${tile} goes on face ${FACES[face]}, which is still empty.`;
  }
  const blamed = game.blamed.value;
  if (blamed.length) return `Take back what is red: ${listed(blamed, 8)}.`;
  if (!shown) return "Press a face of the toy, then a tile to put on it. Given tiles are dark.";
  return shown.step === null
    ? "Step back to see how it is built."
    : "Start from your own position.";
}

function TilePicture({ tile }: { tile: Tile }) {
  return (
    <svg class="tile" viewBox="-0.78 -0.88 1.56 1.38" aria-hidden="true">
      <g transform="scale(1 -1)">
        <FlatTile tile={tile} size={0.85} />
      </g>
    </svg>
  );
}
