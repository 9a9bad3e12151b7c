/**
 * What the page needs to know of a puzzle. `P` is a position: the puzzle with as much filled in as
 * there is so far, as plain data. A solution is a position with nothing left to fill in.
 */
export interface Puzzle<P> {
  /** Its name in the address, and on the command line. */
  readonly name: string;
  readonly logic: Logic<P>;
  /** The challenge that a new visitor sees. */
  readonly first: P;
  /** Into how many steps a solution can be taken apart, if it can. */
  readonly steps?: number;
  /** Throws BadInput. */
  read(text: string): P;
  /** In a form that the command line reads, and that survives being joined into one line. */
  write(position: P): string;
  /** Whether `later` holds everything that `earlier` does. */
  keeps(later: P, earlier: P): boolean;
  /** The digits, tiles or pieces that are in place. */
  parts(position: P): Part<P>[];
  /** With none of them. */
  bare(position: P): P;
  /** Why a position is not a solution, in words; empty when it is one. */
  violations(position: P): string[];
  /** What shows, without a search, that a position leads nowhere. It only explains a verdict. */
  flaw(position: P): string | null;
  /** What is still missing before a position is a puzzle at all, or null. */
  unfinished?(position: P): string | null;
}

export interface Part<P> {
  /** Its cell, face or piece, which no other part of a position has. */
  readonly key: string;
  /** As in "Take back …". */
  readonly name: string;
  /** A sentence that says where it goes. */
  readonly hint: string;
  addTo(position: P): P;
}

/**
 * How a position goes into the two programs, and how their answers come out. An answer gives a
 * value to each slot, and both are written as ASP arguments: `digit(1,2,7)` gives "7" to "1,2".
 */
export interface Logic<P> {
  /** A file in prolog/ and one in asp/, and in their plain/ folders, without the extensions. */
  readonly program: string;
  readonly aspOptions: readonly string[];
  /** What a user's program must do, with code in backquotes. */
  readonly duties: { readonly prolog: string; readonly asp: string };
  /** The atom that an answer is made of, and how many of its arguments name the slot. */
  readonly atom: { readonly name: string; readonly arity: number; readonly slotArity: number };
  /** What a value looks like, and in words. */
  readonly value: { readonly pattern: RegExp; readonly noun: string };
  /** A goal that binds `Answer` to a list of rows. */
  prologGoal(position: P): string;
  aspFacts(position: P): string[];
  slots(position: P): Slot[];
  filled(position: P, valueAt: (key: string) => string | undefined): P;
}

export interface Slot {
  readonly key: string;
  readonly name: string;
  valueIn(prologRows: readonly (readonly string[])[]): string | undefined;
}

/** The parts of `later` that `earlier` lacks. */
export function partsAdded<P>(puzzle: Puzzle<P>, later: P, earlier: P): Part<P>[] {
  return puzzle.parts(later).filter((part) => !hasPart(puzzle, earlier, part));
}

export function hasPart<P>(puzzle: Puzzle<P>, position: P, part: Part<P>): boolean {
  return puzzle.keeps(position, part.addTo(position));
}

export function withParts<P>(position: P, parts: readonly Part<P>[]): P {
  return parts.reduce((sofar, part) => part.addTo(sofar), position);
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
