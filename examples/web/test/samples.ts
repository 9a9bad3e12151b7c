/** Solved puzzles, from which the tests take challenges, moves and solutions to show. */

import { puzzle as grid } from "../src/puzzles/grid/puzzle";
import { puzzle as icosoku } from "../src/puzzles/icosoku/puzzle";
import { type Toy, USUAL_PEGS } from "../src/puzzles/icosoku/toy";
import type { Puzzle } from "../src/puzzles/puzzle";
import { puzzle as xoxo } from "../src/puzzles/xoxo/puzzle";

export interface Samples<P> {
  readonly puzzle: Puzzle<P>;
  readonly solutions: readonly P[];
}

const samples = <P>(it: Samples<P>): Samples<unknown> => it;
const toy = (pegs: number[], tiles: string): Toy => ({ pegs, tiles: tiles.split(" ") });

export const SAMPLES = [
  samples({
    puzzle: grid,
    solutions: [
      "6 6 6 / 6 1 2 3 / 6 3 1 2 / 6 2 3 1",
      "6 6 6 / 6 1 3 2 / 6 2 1 3 / 6 3 2 1",
      "6 6 6 / 6 2 1 3 / 6 3 2 1 / 6 1 3 2",
      "14 10 35 / 14 7 2 1 / 15 3 7 5 / 28 4 1 7",
    ].map(grid.read),
  }),
  samples({
    puzzle: xoxo,
    solutions: [
      "IIIIIWUUUN YYYYWWUTUN VZYWWTTTNN VZZZPPPTNL VVVZPPLLLL",
      "IIIIIWTVVV YYYYWWTZZV UYUWWTTTZV UUULPPNNZZ LLLLPPPNNN",
    ].map(xoxo.read),
  }),
  samples({
    puzzle: icosoku,
    solutions: [
      toy(
        USUAL_PEGS,
        "100 000 002 021 021 022 012 132 102 012 201 030 033 110 123 111 333 231 132 222",
      ),
      toy(
        USUAL_PEGS,
        "101 000 001 021 021 022 012 132 002 012 201 030 033 210 123 111 333 231 132 222",
      ),
      toy(
        USUAL_PEGS.toReversed(),
        "000 333 321 321 303 222 312 300 312 201 201 111 210 202 210 200 201 210 101 100",
      ),
    ],
  }),
];
