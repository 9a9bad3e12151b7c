import type { Logic } from "../puzzle";
import { prologRows } from "../text";
import { FACES, STOCK, type Toy, VERTICES } from "./toy";

export const logic: Logic<Toy> = {
  program: "icosoku",
  aspOptions: [
    "--heuristic=Domain,92",
    "--sign-def=rnd",
    "--eq=0",
    "--trans-ext=no",
    "--no-init-moms",
  ],

  prologGoal({ pegs, tiles }) {
    const goal = `icosoku_solution([${pegs}], Answer)`;
    if (!tiles.some(Boolean)) return goal;
    return `Answer =\n${prologRows(tiles.map((tile) => [...(tile ?? "___")]))},\n${goal}`;
  },

  fromProlog: ({ pegs }, answer) => ({
    pegs,
    tiles: (answer as number[][]).map((dots) => dots.join("")),
  }),

  aspFacts: ({ pegs, tiles }) => [
    ...VERTICES.map((letter, vertex) => `peg(${letter},${pegs[vertex]}).`),
    ...FACES.map((face) => `face(${[...face]}).`),
    ...STOCK.map((tile, index) => `tile(${index + 1},${[...tile]}).`),
    ...FACES.flatMap((face, index) =>
      tiles[index] ? `placed(${[...face, ...tiles[index]]}).` : [],
    ),
  ],

  fromAsp({ pegs }, atoms) {
    const tiles = new Map(atoms.map(([, u, v, w, ...dots]) => [`${u}${v}${w}`, dots.join("")]));
    return { pegs, tiles: FACES.map((face) => tiles.get(face) ?? null) };
  },
};
