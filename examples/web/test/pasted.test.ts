/** The cases that the Python readers must pass too, and what only the page refuses. */

import assert from "node:assert/strict";
import { test } from "node:test";
import CASES from "../../../tests/text/pasted.json";
import { FACES } from "../src/puzzles/icosoku/toy";
import { readPasted } from "../src/puzzles/pasted";
import { refusal } from "../src/puzzles/puzzle";
import { SAMPLES } from "./samples";

interface Fields {
  rows?: unknown;
  pegs?: number[];
  placed?: Record<string, number[] | undefined>;
}

const PEGS = "1 2 3 4 5 6 7 8 9 10 11 12";
const BEYOND_THE_PAGE = [
  ["icosoku", "", "no puzzle in the text"],
  ["icosoku", `${PEGS} pinned: abc=012`, "reads no “pinned:”"],
  ["icosoku", `${PEGS} tiles: ${"111 ".repeat(20)}`, "has other tiles"],
  ["icosoku", `${PEGS} faces: abc acd adb bdc`, "has other faces"],
  ["icosoku", `${[..."abcdefghijkl"]},pinned\n${PEGS.split(" ")},abc=012`, "reads no “pinned:”"],
  ["icosoku", `placed abc 012\n${PEGS}`, "Line 1: “placed” is not a whole number"],
  ["icosoku", "1 ".repeat(6000), "too long"],
  ["icosoku", "icosoku_solution([1,2,3], Tiles).", "does not read a toy in Prolog"],
  ["icosoku", "..........\n".repeat(5), "looks like an XOXO board"],
  ["grid", PEGS, "looks like an IcoSoKu"],
  ["grid", "[[0,4294967301],[5,_]]", "not a number from 1 to 999999"],
  ["grid", "size(1). header(row,1,5). header(column,1,5).", "does not read ASP facts"],
  ["xoxo", "5 5 / 6 _ _ / 5 _ _", "looks like a header grid"],
  ["xoxo", "['..........', '..........']", "does not read a board in Prolog"],
  ["xoxo", ".....\n".repeat(10), "does not read an upright board"],
  ["grid", "transpose([[0,5],[5,_]])", "could change the puzzle"],
] as const;

function read(kind: string, text: string): unknown {
  const { puzzle } = SAMPLES.find(({ puzzle }) => puzzle.name === kind) ?? assert.fail(kind);
  return readPasted(puzzle, text);
}

function positionOf({ rows, pegs, placed }: Fields): unknown {
  return rows ?? { pegs, tiles: FACES.map((face) => placed?.[face]?.join("") ?? null) };
}

for (const { kind, puzzle, texts } of CASES.read) {
  for (const [name, text] of Object.entries(texts)) {
    test(`${kind}: reads ${name}`, () => assert.deepEqual(read(kind, text), positionOf(puzzle)));
  }
}

for (const { kind, name, text, cause } of [
  ...CASES.refused,
  ...BEYOND_THE_PAGE.map(([kind, text, cause]) => ({ kind, name: `with “${cause}”`, text, cause })),
]) {
  test(`${kind}: refuses ${name}`, () => {
    assert.match(refusal(() => read(kind, text)) ?? "", new RegExp(cause, "i"));
  });
}
