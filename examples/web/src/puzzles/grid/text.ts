/** A grid as a Prolog list, or as plain rows. */

import { at } from "../../lists";
import { quoted } from "../../words";
import { BadInput } from "../puzzle";
import { badLine, type Line, numberedLines, prologRows, withoutTitle } from "../text";
import {
  type Entry,
  type Grid,
  gridOf,
  HEADER_DIGITS,
  isHeader,
  LARGEST_SIZE,
  type Place,
  placeName,
} from "./grid";

interface Row {
  readonly line: Line;
  readonly words: readonly string[];
}

/** The list of lists, bare or inside `Puzzle = ..., puzzle_solution(Puzzle).` and the like. */
const PROLOG_LIST = /^([^[\]]*\[\s*)(\[[^[\]]*\](?:\s*,\s*\[[^[\]]*\])*)\s*\][^[\]]*$/;
const VARIABLE = /^[A-Z]\w*$|^_\w+$/;
const BLANK = /^[_.?-]?$/;

export const write: (grid: Grid) => string = prologRows;

export function read(text: string): Grid {
  const lines = numberedLines(text);
  const rows = lines.some((line) => line.text.includes("[")) ? listedRows(lines) : plainRows(lines);
  const size = rows.length - 1;
  if (size < 1 || size > LARGEST_SIZE) {
    throw new BadInput(
      `A grid has a header row and 1 to ${LARGEST_SIZE} more, not ${Math.max(size, 0)}.`,
    );
  }
  for (const { line, words } of rows) {
    if (words.length !== rows.length) {
      throw badLine(
        line,
        `${rows.length} rows need ${rows.length} entries each, not ${words.length}`,
      );
    }
  }
  refuseSharedVariables(rows);
  return gridOf(size, (place) => readEntry(at(rows, place[0]), place));
}

function listedRows(lines: readonly Line[]): Row[] {
  const text = lines.map((line) => line.text).join("\n");
  const [, before = "", lists] = text.match(PROLOG_LIST) ?? [];
  if (!lists) throw new BadInput("The brackets and commas do not make one list of rows.");
  return [...lists.matchAll(/\[(.*?)\]/gs)].map(({ 1: entries = "", index }) => ({
    line: at(lines, text.slice(0, before.length + index).split("\n").length - 1),
    words: entries.split(",").map((word) => word.trim()),
  }));
}

function plainRows(lines: Line[]): Row[] {
  const rows = withoutTitle(lines, (first) => /[a-z]{3}/i.test(first))
    .filter((line) => !/^[-+=|\s]+$/.test(line.text))
    .map((line) => ({ line, words: wordsOf(line.text) }));
  const [head, ...body] = rows;
  const lacksCorner = head?.words.length === body.length;
  return head && lacksCorner ? [{ ...head, words: ["0", ...head.words] }, ...body] : rows;
}

/** Between separators, an empty entry is a blank. A table's right border is no separator. */
function wordsOf(text: string): string[] {
  const separator = /[,;|\t]/;
  if (!separator.test(text)) return text.trim().split(/\s+/);
  return text
    .replace(/\|\s*$/, "")
    .split(separator)
    .map((word) => word.trim());
}

/** In Prolog, one variable in two cells makes them equal, which only the diagonal's rule can say. */
function refuseSharedVariables(rows: readonly Row[]): void {
  const onDiagonal = new Map<string, boolean>();
  for (const [row, { line, words }] of rows.entries()) {
    for (const [column, word] of words.entries()) {
      if (!VARIABLE.test(word)) continue;
      if (onDiagonal.has(word) && !(onDiagonal.get(word) && row === column)) {
        throw badLine(line, `${quoted(word)} stands in two cells; write _ for a blank`);
      }
      onDiagonal.set(word, row === column);
    }
  }
}

function readEntry({ line, words }: Row, place: Place): Entry {
  const word = at(words, place[1]);
  if (BLANK.test(word) || VARIABLE.test(word)) return null;
  const largest = isHeader(place) ? 10 ** HEADER_DIGITS - 1 : 9;
  if (/^\d+$/.test(word) && Number(word) >= 1 && Number(word) <= largest) return Number(word);
  throw badLine(line, `${placeName(place)} is ${quoted(word)}, not a number from 1 to ${largest}`);
}
