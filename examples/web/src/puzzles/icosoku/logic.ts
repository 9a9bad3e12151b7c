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
  duties: {
    prolog: `Define \`icosoku_solution(Numbers, Tiles)\`. Numbers are the pegs a to l; bind Tiles to the dots \`[A,B,C]\` on each of the faces ${FACES.join(" ")}.`,
    asp: "From `peg(V,N)`, `face(U,V,W)`, `tile(T,A,B,C)` and `placed(U,V,W,A,B,C)`, show `dots(U,V,W,A,B,C)` for each face.",
  },
  atom: { name: "dots", arity: 6, slotArity: 3 },
  value: { pattern: /^\d,\d,\d$/, noun: "tile" },

  prologGoal({ pegs, tiles }) {
    const goal = `icosoku_solution([${pegs}], Answer)`;
    if (!tiles.some(Boolean)) return goal;
    return `Answer =\n${prologRows(tiles.map((tile) => [...(tile ?? "___")]))},\n${goal}`;
  },

  aspFacts: ({ pegs, tiles }) => [
    ...VERTICES.map((letter, vertex) => `peg(${letter},${pegs[vertex]}).`),
    ...FACES.map((face) => `face(${[...face]}).`),
    ...STOCK.map((tile, index) => `tile(${index + 1},${[...tile]}).`),
    ...FACES.flatMap((face, index) =>
      tiles[index] ? `placed(${[...face, ...tiles[index]]}).` : [],
    ),
  ],

  slots: () =>
    FACES.map((face, index) => ({
      key: [...face].join(),
      name: `face ${face}`,
      valueIn: (rows) => rows[index]?.join(),
    })),

  filled: ({ pegs }, valueAt) => ({
    pegs,
    tiles: FACES.map((face) => valueAt([...face].join())?.replaceAll(",", "") ?? null),
  }),
};
