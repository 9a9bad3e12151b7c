/** Reading and writing that the puzzles share. */

import { BadInput } from "./puzzle";

export const LONGEST_TEXT = 10_000;

/** `#` starts a comment, except in CLP(FD)'s `#A #> B` and a spreadsheet's errors. */
const COMMENT =
  /\/\*[\s\S]*?\*\/|(?:%|#(?![=<>\\/]|[A-Z_(].*#[=<>\\]|N\/A|[A-Z/0]+[!?])|(?<![\w)])\/\/).*/g;
/** Markdown fences, a byte order mark, colours, and what `hint` and `solve --all` say. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colours begin with one.
const TRIMMINGS = /^ *```.*|\ufeff|\x1b\[[\d;]*m|^Hint: [a-z].*|^[\d,]+ listed; [a-z ]+\./gm;
/** Part of a table's frame. Bare dashes are not, as they may be cells. */
const FRAME = /^(?=.*([+\u2500-\u257f]|\|\s?:?--|^-{11}))[-+=|:\s\u2500-\u257f]+$/;

export interface Line {
  readonly number: number;
  readonly text: string;
}

/** One puzzle's text, without trimmings, and with its lines where they were. */
export function plain(text: string): string {
  if (text.length > LONGEST_TEXT) throw new BadInput("That text is too long to be one puzzle.");
  const rest = text
    .replace(/\r\n?/g, "\n")
    .replace(TRIMMINGS, "")
    .replace(/[\uff10-\uff19]/g, (fullWidthDigit) => fullWidthDigit.normalize("NFKC"))
    // The brackets with which a hint marks cells of its drawing.
    .replace(/^.*[|\u2502].*$/gm, (row) => row.replace(/\[ *([\w.]+) *\]/g, " $1 "));
  const [, second] = numberedLines(rest).filter((line) => /^Solution \d+\s*$/.test(line.text));
  if (second) throw badLine(second, "a second solution begins here; give one at a time");
  return rest;
}

export function uncommented(text: string): string {
  return text.replace(COMMENT, (comment) => comment.replace(/.+/g, ""));
}

/** The lines that hold something. */
export function numberedLines(text: string): Line[] {
  return text
    .split("\n")
    .map((line, index) => ({ number: index + 1, text: line }))
    .filter((line) => /[^\s,;]/.test(line.text) && !FRAME.test(line.text));
}

/** The lines below any titles. The last line is never one. */
export function withoutTitles(lines: Line[], isTitle: (text: string) => boolean): Line[] {
  if (!lines.length) throw new BadInput("There is no puzzle in the text.");
  return lines.slice(lines.findIndex((line) => line === lines.at(-1) || !isTitle(line.text)));
}

/** Refuses a form that only the command line reads, if a line shows its `sign`. */
export function refuseForm(lines: readonly Line[], kind: string, forms: string, sign: RegExp) {
  const line = lines.find(({ text }) => sign.test(text));
  const cure = `“pylogic convert ${kind} FILE --to text” gives a form that it does`;
  if (line) throw badLine(line, `this page does not read ${forms}; ${cure}`);
}

export function badLine(line: Line, cause: string): BadInput {
  return new BadInput(`Line ${line.number}: ${cause}.`);
}

export const SEPARATORS = ["|", ";", "\t", ",", " "] as const;

/** Between separators other than spaces, an empty entry counts. Quotes keep an entry whole. */
export function cellsOf(text: string, separator: string): string[] {
  const outsideQuotes = '(?=[^"]*(?:"[^"]*"[^"]*)*$)';
  if (separator === " ")
    return text
      .trim()
      .split(new RegExp(`\\s+${outsideQuotes}`))
      .map(unquoted);
  return text.split(new RegExp(`[${separator}]${outsideQuotes}`)).map(unquoted);
}

export function unquoted(word: string): string {
  return word.trim().replace(/^(["'])(.*)\1$/, "$2");
}

/** Numbers, atoms and `null`, a blank, as a Prolog list of lists with one row on each line. */
export function prologRows(rows: readonly (readonly (number | string | null)[])[]): string {
  return `[${rows.map((row) => `[${row.map((cell) => cell ?? "_")}]`).join(",\n ")}]`;
}
