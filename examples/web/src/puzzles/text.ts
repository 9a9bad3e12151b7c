/** Reading and writing that the puzzles share. */

import { BadInput } from "./puzzle";

const LONGEST_TEXT = 10_000;

export interface Line {
  readonly number: number;
  readonly text: string;
}

/** The lines that hold something besides a `#` or `%` comment. */
export function numberedLines(text: string): Line[] {
  if (text.length > LONGEST_TEXT) throw new BadInput("That text is too long to be a puzzle.");
  const lines = text
    .split(/\r\n?|\n/)
    .map((line, index) => ({ number: index + 1, text: line.replace(/[#%].*|\ufeff/g, "") }))
    .filter((line) => /[^\s,;]/.test(line.text));
  if (!lines.length) throw new BadInput("There is no puzzle in the text.");
  return lines;
}

/** The lines without the first, if that is a title with something below it. */
export function withoutTitle(lines: Line[], isTitle: (text: string) => boolean): Line[] {
  const [first, ...rest] = lines;
  return first && rest.length && isTitle(first.text) ? rest : lines;
}

export function badLine(line: Line, cause: string): BadInput {
  return new BadInput(`Line ${line.number}: ${cause}.`);
}

/** Numbers, atoms and `null`, a blank, as a Prolog list of lists with one row on each line. */
export function prologRows(rows: readonly (readonly (number | string | null)[])[]): string {
  return `[${rows.map((row) => `[${row.map((cell) => cell ?? "_")}]`).join(",\n ")}]`;
}
