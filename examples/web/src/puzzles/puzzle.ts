import type { Atom } from "../engines/protocol";

/**
 * What the page needs to know of a puzzle. `P` is a position: the puzzle with as much filled in as
 * there is so far. A solution is a position with nothing left to fill in.
 */
export interface Puzzle<P> {
  /** Its name in the address, and on the command line. */
  readonly name: string;
  readonly logic: Logic<P>;
  /** Throws BadInput. */
  read(text: string): P;
  /** In a form that the command line reads, and that survives being joined into one line. */
  write(position: P): string;
  /** Whether `later` holds everything that `earlier` does. */
  keeps(later: P, earlier: P): boolean;
  /** Why a position is not a solution, in words; empty when it is one. */
  violations(position: P): string[];
  /** What is still missing before a position is a puzzle at all, or null. */
  unfinished?(position: P): string | null;
}

/** How a position goes into the two programs, and how their answers come out. */
export interface Logic<P> {
  /** A file in prolog/ and one in asp/, without their extensions. */
  readonly program: string;
  readonly aspOptions: readonly string[];
  /** A goal that binds `Answer`. */
  prologGoal(position: P): string;
  fromProlog(position: P, answer: unknown): P;
  aspFacts(position: P): string[];
  fromAsp(position: P, atoms: readonly Atom[]): P;
}

/** The user's mistake, with a message fit to show. */
export class BadInput extends Error {}

/** Runs `attempt`, and gives the message if it throws BadInput. */
export function refusal(attempt: () => void): string | null {
  try {
    attempt();
    return null;
  } catch (error) {
    if (error instanceof BadInput) return error.message;
    throw error;
  }
}
