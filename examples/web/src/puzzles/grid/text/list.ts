/**
 * Rows in brackets, in Prolog, Python or JSON: bare, or inside a query or a call. Whatever else
 * surrounds them is refused, as it might change the puzzle.
 */

import { at } from "../../../lists";
import { quoted } from "../../../words";
import { BadInput } from "../../puzzle";
import { badLine, type Line, unquoted } from "../../text";
import { BLANK, type Row } from "./row";

const VARIABLE = /^[A-Z_]\w*$/;
const ROW = /\[[^[\]()]*\]|\([^[\]()]*\)/g;
const ROWS = `(?:${ROW.source})(?:\\s*,\\s*(?:${ROW.source}))+`;
const LIST = new RegExp(`([[(]\\s*)(${ROWS})[\\s,]*[\\])]|(^ *)(${ROWS})`, "m");

/** Queries that end above the list, such as `[solve].`, and titles. */
const PREAMBLE = /^(?:[\s\S]*[\w\])]\. *\n)?(?:[^=([{#<>_\n]*(?<![^,;][,;] *)\n)*/;
/** The opening of a call that only holds, solves or prints its argument. */
const CALL = `(?:\\w+[.:])*(?:${[
  "puzzle_solution|puzzle_constraints|once|time|call",
  "puzzle|grid|HeaderGrid|array|DataFrame|solve|solutions|count",
  "print|write|writeln|portray_clause",
].join("|")})\\(\\s*`;
const WRAPPING = new RegExp(`^\\s*(?:\\?-\\s*)?(?:\\w+\\s*=\\s*|${CALL})*`);
const JSON_OPENING = /^\s*\{(?:\s*"\w+"\s*:\s*(?:\{|[\w"]+\s*,))*\s*"rows"\s*:\s*$/;

export function hasList(lines: readonly Line[]): boolean {
  return lines.some(({ text }) => /\[(?![a-z ]+\])|\(\s*\(|\(.*,.*,.*\)/i.test(text));
}

export function listedRows(lines: readonly Line[]): Row[] {
  const text = lines.map((line) => line.text).join("\n");
  const lineAt = (index: number) => at(lines, text.slice(0, index).split("\n").length - 1);
  const list = LIST.exec(text);
  if (!list) throw new BadInput("The brackets and commas do not make one list of rows.");

  const stray = strayIndex(text, list.index, list.index + list[0].length);
  if (stray !== null) {
    const what = quoted(
      text.slice(stray, stray < list.index ? list.index : undefined).replace(/\n[\s\S]*/, ""),
    );
    throw badLine(
      lineAt(stray),
      `this page reads one list of rows alone, and ${what} could change the puzzle`,
    );
  }
  const start = list.index + (list[1] ?? list[3] ?? "").length;
  const rows = [...(list[2] ?? list[4] ?? "").matchAll(ROW)];
  const written = rows.map(({ 0: row, index }) => {
    const words = row
      .slice(1, -1)
      .split(",")
      .map((word) => word.trim());
    // After a last comma stands a blank, unless the row is full without it.
    if (words.length === rows.length + 1 && !words.at(-1)) words.pop();
    return { line: lineAt(start + index), words };
  });
  refuseSharedVariables(written);
  return written.map(({ line, words }) => ({
    line,
    words: words.map((word) => (VARIABLE.test(word) ? "_" : unquoted(word))),
  }));
}

/** In Prolog, one variable in two cells makes them equal, which only the diagonal's rule can say. */
function refuseSharedVariables(rows: readonly Row[]): void {
  const onDiagonal = new Map<string, boolean>();
  for (const [row, { line, words }] of rows.entries()) {
    for (const [column, word] of words.entries()) {
      if (BLANK.test(word) || !VARIABLE.test(word) || row + column === 0) continue;
      if (onDiagonal.has(word) && !(onDiagonal.get(word) && row === column)) {
        throw badLine(line, `${quoted(word)} stands in two cells; write _ for a blank`);
      }
      onDiagonal.set(word, row === column);
    }
  }
}

/** Where the first thing stands that does more than name, solve or print the list. */
function strayIndex(text: string, start: number, end: number): number | null {
  const opening = text.slice(0, start).replace(PREAMBLE, "");
  const isJson = JSON_OPENING.test(opening);
  const rest = isJson ? "" : opening.replace(WRAPPING, "");
  if (rest) return start - rest.length;

  const name = opening.match(/(\w+)\s*=[^=]*$/)?.[1] ?? "_";
  const call = `(?:${CALL})+${name}(?:\\s*\\))+`;
  const printing = `maplist\\(\\s*(?:portray_clause|print|writeln)\\s*,\\s*${name}\\s*\\)|nl\\b`;
  const harmless = `^[\\s)]*(?:,\\s*(?:${call}|${printing})\\s*)*[\\s).,;]*`;
  const surplus = text.slice(end).replace(isJson ? /^[\s}]*,?\s*/ : new RegExp(harmless), "");
  return surplus ? text.length - surplus.length : null;
}
