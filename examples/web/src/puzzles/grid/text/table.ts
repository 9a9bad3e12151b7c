/** Rows with spaces or separators: on lines of their own or on one, bare, printed or Markdown. */

import { at, sum } from "../../../lists";
import { quoted } from "../../../words";
import { badLine, cellsOf, type Line, SEPARATORS, unquoted, withoutTitles } from "../../text";
import { isEntry, NUMBER, type Row } from "./row";

const NO_ROW = /^[-=|:"\s,;]+$/;
const SIGN_IN_CORNER = /^[#%/ ]+[,;\t|][\s"]*\d/;

export function tableRows(all: Line[]): Row[] {
  const lines = all
    .filter(({ text }) => !NO_ROW.test(text))
    .flatMap((line, _, { length }) => (length === 1 ? splitAtSlashes(line) : line));
  const rowLines = withoutTitles(
    lines.filter(({ text }) => !/^\s*(%|#|\/\/)/.test(text)),
    isTitle,
  );
  const remark = rowLines.slice(1).find(({ text }) => isRemark(text));
  if (remark) throw badLine(remark, `${quoted(remark.text)} is no row of the grid`);
  // What looks like a comment or a title may be the header row, with a label in its corner.
  const above = lines[lines.indexOf(at(rowLines, 0)) - 1];
  const labelled = above && split([above, ...rowLines]);
  if (labelled && (isSquare(labelled) || SIGN_IN_CORNER.test(above.text))) return labelled;
  return withCorner(split(rowLines.length === 1 ? rowLines.flatMap(splitAtSlashes) : rowLines));
}

/** It starts with two words, and the first is no blank such as `None`. */
function isRemark(text: string): boolean {
  const [, word] = text.match(/^(\p{L}{2,}) +\p{L}{2}/u) ?? [];
  return word !== undefined && !isEntry(word);
}

function isSquare(rows: readonly Row[]): boolean {
  const hasHeader = rows[0]?.words.slice(1).some((word) => NUMBER.test(word));
  return !!hasHeader && rows.every(({ words }) => words.length === rows.length);
}

/** At the separator that leaves the fewest strange entries, so that `1,344` stays whole among tabs. */
export function splitAlike(lines: readonly Line[]): Row[] {
  const strange = (rows: Row[]) =>
    sum(rows.map(({ words }) => words.filter((word) => !isEntry(word)).length));
  return SEPARATORS.filter((sign) => sign === " " || lines.some(({ text }) => text.includes(sign)))
    .map((sign) => lines.map((line) => ({ line, words: cellsOf(line.text, sign) })))
    .reduce((best, rows) => (strange(rows) < strange(best) ? rows : best));
}

function split(lines: readonly Line[]): Row[] {
  return withoutMargins(splitAlike(lines));
}

/** One odd word among three cells is a slip, or a label in the corner. */
function isTitle(text: string): boolean {
  const words = text
    .split(/[\s,;|]+/)
    .filter(Boolean)
    .map(unquoted);
  const others = words.filter((word) => !isEntry(word));
  if (words.length - others.length > 2) return false;
  const signs = others.filter((word) => !/\d/.test(word));
  return signs.length > 1 || others.some((word) => /^\D*\p{L}|^\d{4}-/u.test(word));
}

function splitAtSlashes({ number, text }: Line): Line[] {
  return text
    .split(/(?<=[\d\s_.,;?-])\//)
    .flatMap((part) => (part.trim() ? { number, text: part } : []));
}

/** Drops the empty entries that a frame or a spreadsheet puts left and right of the rows. */
function withoutMargins(rows: readonly Row[]): Row[] {
  let inner = rows;
  const lack = (side: number) => inner.every(({ words }) => words.at(side) === "");
  const cut = (from: number, to?: number) =>
    inner.map(({ line, words }) => ({ line, words: words.slice(from, to) }));
  while (inner.length && lack(0)) inner = cut(1);
  while (inner.length && lack(-1)) inner = cut(0, -1);
  return [...inner];
}

function withCorner(rows: readonly Row[]): Row[] {
  const [head, ...body] = rows;
  if (!head || head.words.length !== body.length) return [...rows];
  if (body.length > 1 && /^(0|-?1|)$/.test(head.words[0] ?? "")) {
    throw badLine(head.line, "the header row has one entry fewer than the rows below it");
  }
  return [{ ...head, words: ["", ...head.words] }, ...body];
}
