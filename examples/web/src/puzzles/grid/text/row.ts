import type { Line } from "../../text";

/** A row's entries as they were written. */
export interface Row {
  readonly line: Line;
  readonly words: readonly string[];
}

export const BLANK = /^(_*|[.?-]|\.\.\.|null|none|na)$/i;
/** A spreadsheet may write 14 as 14.0 or 1.4E+01, but 15.000 could be thousands. */
export const NUMBER = /^\+?\d+([.,]00?|([.,]\d+)?e\+?\d\d?)?$/i;

export const THOUSANDS = /^\d{1,3}([.,'\s]\d{3})+$/;

export function isEntry(word: string): boolean {
  return NUMBER.test(word) || BLANK.test(word) || THOUSANDS.test(word);
}
