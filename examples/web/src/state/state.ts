/** All that a player could lose of one puzzle. */

import { at } from "../lists";
import { BadInput, hasPart, type Puzzle, partsAdded, withParts } from "../puzzles/puzzle";

/** What is on the board, layer by layer. A link holds this much. */
export interface Scene<P> {
  readonly challenge: P;
  /** The challenge with the player's moves. */
  readonly position: P;
  readonly shown: Shown<P> | null;
}

/** A solution that lies over the position. */
export interface Shown<P> {
  /** Those shown so far, in their order, so that the next can be a new one. */
  readonly solutions: readonly P[];
  readonly index: number;
  /** How many of its parts are in view while it is being built. */
  readonly step: number | null;
}

export interface State<P> extends Scene<P> {
  /** Whether what is placed goes into the challenge. */
  readonly settingUp: boolean;
  readonly draft: Draft | null;
}

/** Text that is typed and not loaded. */
export interface Draft {
  readonly text: string;
  /** Whether it is newer than the board, and so is the puzzle that the player means. */
  readonly leads: boolean;
}

export function unplayed<P>(challenge: P): Scene<P> {
  return { challenge, position: challenge, shown: null };
}

export function solutionOf<P>({ solutions, index }: Shown<P>): P {
  return at(solutions, index);
}

export function visibleOf<P>(puzzle: Puzzle<P>, { position, shown }: Scene<P>): P {
  if (!shown) return position;
  if (shown.step === null) return solutionOf(shown);
  return withParts(position, puzzle.parts(solutionOf(shown)).slice(0, shown.step));
}

/** With `position` on the board. If that only corrects the scene's own, moves stay moves. */
export function corrected<P>(puzzle: Puzzle<P>, scene: Scene<P>, position: P): Scene<P> {
  const numbersOf = (it: P) => puzzle.write(puzzle.bare(it)).match(/\d+/g) ?? [];
  const [before, after] = [numbersOf(scene.position), numbersOf(position)];
  if (before.length !== after.length) return unplayed(position);
  const kept = [
    ...before.map((number, index) => number === after[index]),
    ...puzzle.parts(scene.position).map((part) => hasPart(puzzle, position, part)),
  ];
  if (2 * kept.filter(Boolean).length <= kept.length) return unplayed(position);
  const moves = partsAdded(puzzle, scene.position, scene.challenge).map(({ key }) => key);
  const givens = puzzle.parts(position).filter(({ key }) => !moves.includes(key));
  return { challenge: withParts(puzzle.bare(position), givens), position, shown: null };
}

/** A scene from a link or from storage is believed no more than an engine. Throws BadInput. */
export function checkScene<P>(puzzle: Puzzle<P>, { challenge, position, shown }: Scene<P>): void {
  if (!puzzle.keeps(position, challenge)) throw new BadInput("Its position is of another puzzle.");
  if (!shown) return;
  const solution = solutionOf(shown);
  const [fault] = puzzle.violations(solution);
  if (fault) throw new BadInput(`Its solution is wrong: ${fault}.`);
  if (!puzzle.keeps(solution, position)) throw new BadInput("Its solution is of another puzzle.");
  const { step } = shown;
  if (step !== null && !(Number.isInteger(step) && step >= 0 && step <= (puzzle.steps ?? -1))) {
    throw new BadInput("Its solution has no such step.");
  }
}
