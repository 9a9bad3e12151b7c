import assert from "node:assert/strict";
import { test } from "node:test";
import { at, range } from "../src/lists";
import { BadInput } from "../src/puzzles/puzzle";
import { readLink, writeLink } from "../src/state/link";
import { SAMPLES } from "./samples";

for (const { puzzle, solutions } of SAMPLES) {
  const [solution, other] = [at(solutions, 0), at(solutions, 1)];
  const challenge = puzzle.bare(solution);
  const read = (link: string) => readLink(puzzle, new URLSearchParams(link));
  const linkOf = (position: unknown, shown: unknown, step: number | null = null) =>
    writeLink(puzzle, { challenge, position, shown: { solutions: [shown], index: 0, step } });

  test(`${puzzle.name}: a link that is cut off anywhere is refused`, () => {
    const link = linkOf(solution, solution);
    assert.deepEqual(read(link)?.position, solution);
    for (const length of range(link.length)) {
      assert.throws(() => read(link.slice(0, length)), /cut off/, `at ${length}`);
    }
  });

  test(`${puzzle.name}: a link's solution is checked`, () => {
    assert.throws(() => read(linkOf(challenge, challenge)), /solution is wrong/);
    assert.throws(() => read(linkOf(other, solution)), /solution is of another puzzle/);
    for (const step of [-1, 0.5, 21]) {
      assert.throws(() => read(linkOf(challenge, solution, step)), BadInput);
    }
  });
}
