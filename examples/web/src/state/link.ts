/** A scene as the part of an address after `#`. docs/web-design.md describes the versions. */

import { BadInput, type Puzzle } from "../puzzles/puzzle";
import { checkScene, type Scene, solutionOf } from "./state";

const VERSION = "2";
const CUT_OFF = "Its end is cut off.";

export function writeLink<P>(puzzle: Puzzle<P>, { challenge, position, shown }: Scene<P>): string {
  const oneLine = (value: P) => puzzle.write(value).replace(/\s+/g, " ");
  const fields = new URLSearchParams({ v: VERSION, [puzzle.name]: oneLine(challenge) });
  if (!puzzle.keeps(challenge, position)) fields.set("position", oneLine(position));
  if (shown) fields.set("solution", oneLine(solutionOf(shown)));
  if (shown && shown.step !== null) fields.set("step", String(shown.step));
  // Without a last word, a link that was cut off could pass for one of another puzzle.
  return `${fields}&end`;
}

/** Throws BadInput unless the link is whole, as far as its version can tell. */
export function checkFrame(fields: URLSearchParams): void {
  const version = fields.get("v") ?? "1";
  const [lastKey = "", lastValue] = [...fields].at(-1) ?? [];
  if (version === VERSION) {
    if (![...fields.keys()].some((key) => /^end\W*$/.test(key))) throw new BadInput(CUT_OFF);
  } else if (version !== "1") {
    throw new BadInput(version ? "It is for a newer page." : CUT_OFF);
  } else if (
    !lastValue &&
    ("position".startsWith(lastKey) || (fields.has("v") && fields.size < 3))
  ) {
    throw new BadInput(CUT_OFF);
  }
}

/** Null if the link only names the puzzle. Throws BadInput. */
export function readLink<P>(puzzle: Puzzle<P>, fields: URLSearchParams): Scene<P> | null {
  checkFrame(fields);
  const read = (key: string) => (fields.has(key) ? puzzle.read(fields.get(key) ?? "") : null);
  const challenge = fields.get(puzzle.name) ? read(puzzle.name) : null;
  if (!challenge) return null;
  const solution = read("solution");
  const step = fields.has("step") ? Number(fields.get("step")) : null;
  const scene = {
    challenge,
    position: read("position") ?? challenge,
    shown: solution && { solutions: [solution], index: 0, step },
  };
  checkScene(puzzle, scene);
  return scene;
}
