/** Text that a user brings, which may be another puzzle's. */

import { puzzle as grid } from "./grid/puzzle";
import { puzzle as icosoku } from "./icosoku/puzzle";
import { BadInput, type Puzzle, refusal } from "./puzzle";
import { puzzle as xoxo } from "./xoxo/puzzle";

/** The strictest form first: a grid's twelve numbers would pass for pegs. */
const KINDS: readonly (readonly [Puzzle<unknown>, string, string])[] = [
  [grid, "a header grid", "Header grid"],
  [xoxo, "an XOXO board", "IQ XOXO"],
  [icosoku, "an IcoSoKu", "IcoSoKu"],
];

/** Throws BadInput. */
export function readPasted<P>(puzzle: Puzzle<P>, text: string): P {
  const [other, noun, tab] = KINDS.find(([kind]) => !refusal(() => kind.read(text))) ?? [];
  if (!other || other === puzzle) return puzzle.read(text);
  throw new BadInput(`It looks like ${noun}. Choose “${tab}” at the top, and paste it there.`);
}
