/** The toy unfolded, as seen from outside. A tile's side has length 1. */

import { at, range, sum } from "../../lists";
import { triangle } from "./dots";
import { FlatTile } from "./FlatTile";
import { chosenFace, chosenPeg, inksOf, pressFace, pressPeg } from "./game";
import { write } from "./text";
import { FACES, pegsOf, type Toy, VERTICES } from "./toy";

const ROW = Math.sqrt(3) / 2;

interface Corner {
  readonly letter: string;
  readonly x: number;
  readonly y: number;
}

/** With `a` on top, a ring that runs clockwise from above passes from right to left. */
const TRIANGLES = range(5).flatMap((n): Corner[][] => {
  const upper = (i: number) => ({ letter: at(VERTICES, 1 + (i % 5)), x: 5.5 - i, y: ROW });
  const lower = (i: number) => ({ letter: at(VERTICES, 6 + (i % 5)), x: 5 - i, y: 2 * ROW });
  return [
    [{ letter: "a", x: 5 - n, y: 0 }, upper(n), upper(n + 1)],
    [upper(n), lower(n), upper(n + 1)],
    [upper(n + 1), lower(n), lower(n + 1)],
    [lower(n), { letter: "l", x: 4.5 - n, y: 3 * ROW }, lower(n + 1)],
  ];
});

const CORNERS = [...new Map(TRIANGLES.flat().map((it) => [`${it.x} ${it.y}`, it]))];

/** When it is `inPlay`, it stands in for the toy in 3D, and is pressed as that is. */
export function Net({ position: toy, inPlay = false }: { position: Toy; inPlay?: boolean }) {
  const pegs = pegsOf(toy);
  return (
    <svg class="net preview" viewBox="-0.2 -0.2 5.9 3" role="img" aria-label={write(toy)}>
      {TRIANGLES.map((corners, index) => (
        <Face key={index} toy={toy} corners={corners} inPlay={inPlay} />
      ))}
      {CORNERS.map(([key, { letter, x, y }]) => {
        const vertex = VERTICES.indexOf(letter);
        const { wanted, state } = at(pegs, vertex);
        return (
          // biome-ignore lint/a11y/noStaticElementInteractions: the buttons of the pegs do the same.
          <g
            key={key}
            class={`peg ${state} ${inPlay && chosenPeg.value === vertex ? "chosen" : ""}`}
            transform={`translate(${x} ${y})`}
            data-peg={letter}
            onClick={() => inPlay && pressPeg(vertex)}
          >
            <circle r={0.18} />
            {/* Scaled down from a usual size, since browsers round or refuse tiny type. */}
            <text transform="scale(0.015)" y={5}>
              {wanted}
            </text>
          </g>
        );
      })}
    </svg>
  );
}

function Face({ toy, corners, inPlay }: { toy: Toy; corners: readonly Corner[]; inPlay: boolean }) {
  const face = FACES.findIndex((name) => corners.every(({ letter }) => name.includes(letter)));
  const tile = toy.tiles[face];
  const first = corners.find(({ letter }) => at(FACES, face).startsWith(letter)) ?? at(corners, 0);
  const x = sum(corners.map((corner) => corner.x)) / 3;
  const y = sum(corners.map((corner) => corner.y)) / 3;
  const [dx, dy] = [first.x - x, first.y - y];
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the list of faces does the same.
    <g
      transform={`matrix(${[-dy, dx, dx, dy, x, y]})`}
      data-face={FACES[face]}
      onClick={() => inPlay && pressFace(face)}
    >
      <FlatTile tile={tile ?? null} size={1} inks={inPlay ? inksOf(face) : undefined} />
      {inPlay && chosenFace.value === face && (
        <polygon class="chosen" points={triangle(0.86).join(" ")} />
      )}
    </g>
  );
}
